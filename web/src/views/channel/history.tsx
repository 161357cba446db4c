import { listAudit, listHistory, listReleases } from '../../api/catalog';
import type { ChannelId } from '../../api/types';
import { formatTime } from '../../i18n/format';
import { t } from '../../i18n/language';
import { links } from '../../links';
import { type Step, stepsOf } from '../../model/history';
import { ReleaseLink } from '../../parts/release-link';
import { useRemote } from '../../state/remote';
import { useLack } from '../../state/rights';
import { Badge, Card, type Tone } from '../../ui/card';
import { type Column, optional } from '../../ui/columns';
import { Await } from '../../ui/states';
import { Table } from '../../ui/table';

const tones: Partial<Record<Step['action'], Tone>> = {
  promote: 'good',
  rollback: 'warn',
  'rollout-start': 'accent',
  'rollout-raise': 'accent',
  'rollout-finish': 'good',
  'rollout-abort': 'warn',
};

async function load(project: string, channel: string, extent: 'moves' | 'all') {
  const [history, audit, releases] = await Promise.all([
    listHistory(project, channel),
    extent === 'all' ? listAudit(project) : [],
    listReleases(project),
  ]);
  const entries = audit.filter((entry) => entry.channel === channel);
  return { steps: stepsOf(history, entries), kept: new Set(releases.map(({ version }) => version)) };
}

/** Versions that are not `kept` were deleted, and so lead nowhere. */
function columnsFor(project: string, kept: Set<string>): Column<Step>[] {
  const release = ({ version }: Step) => {
    if (!version) return null;
    if (kept.has(version))
      return (
        <span class="wraps">
          <ReleaseLink project={project} version={version} />
        </span>
      );
    return <span class="muted wraps">{t().deletedVersion(version)}</span>;
  };
  const change = ({ action, previous, version, detail }: Step) => {
    if (detail) return action.startsWith('target') ? `${t().gameVersion} ${detail}` : detail;
    if (!previous || !version) return null;
    const text = `${previous} → ${version}`;
    return kept.has(previous) && kept.has(version) ? (
      <a href={links.compare(project, previous, version)}>{text}</a>
    ) : (
      text
    );
  };
  return [
    { title: 'time', cell: ({ time }) => <time dateTime={time}>{formatTime(time)}</time> },
    {
      title: 'action',
      cell: ({ action }) => <Badge tone={tones[action]}>{t().moves[action]}</Badge>,
      width: 128,
    },
    { title: 'version', cell: release },
    optional({ title: 'changes', cell: change }),
  ];
}

export function History({ project, channel }: ChannelId) {
  const lack = useLack('admin', project);
  const remote = useRemote(load, [project, channel, lack ? 'moves' : 'all']);
  return (
    <Card flush title={t().history} aside={lack && <span class="muted">{t().onlyMovesShown}</span>}>
      <Await remote={remote}>
        {({ steps, kept }) => (
          <Table label={t().history} rows={steps} columns={columnsFor(project, kept)} empty={t().none} />
        )}
      </Await>
    </Card>
  );
}
