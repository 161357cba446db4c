import { useState } from 'preact/hooks';

import { getChannel } from '../../api/channels';
import type { ChannelId, UsageRow } from '../../api/types';
import { getRolloutUsage, type Source } from '../../api/usage';
import { formatCount, formatShare, formatSize, formatTime } from '../../i18n/format';
import { type Label, t } from '../../i18n/language';
import { useRemote } from '../../state/remote';
import { Card } from '../../ui/card';
import { Await } from '../../ui/states';

export const refreshMs = 15_000;

const figures: [Label, (side: UsageRow) => string][] = [
  ['requests', (side) => formatCount(side.requests)],
  ['downloads', (side) => formatCount(side.downloads)],
  ['sent', (side) => formatSize(side.bytes)],
  ['abortRate', (side) => formatShare(side.abort_rate)],
];

/** Null once the rollout has ended, when the server would answer with an error. */
async function load(project: string, channel: string, source: Source) {
  const { rollout } = await getChannel(project, channel);
  return rollout && getRolloutUsage(project, channel, source);
}

export function RolloutUsage({ project, channel }: ChannelId) {
  const [source, setSource] = useState<Source>('origin');
  const remote = useRemote(load, [project, channel, source], refreshMs);
  const sources = (['origin', 'edge'] as const).map((name) => (
    <button
      key={name}
      type="button"
      class="button small"
      aria-pressed={name === source}
      onClick={() => setSource(name)}
    >
      {t()[name]}
    </button>
  ));
  return (
    <Card title={t().rolloutUsage} aside={<div class="row">{sources}</div>}>
      <Await remote={remote}>
        {(usage) =>
          usage && (
            <>
              <SideBySide sides={usage.rows} />
              <p class="muted">{t().rolloutUsageHelp(formatTime(usage.from))}</p>
              {source === 'edge' && usage.rows.every((side) => side.requests === 0) && (
                <p class="muted">{t().noEdgeTraffic}</p>
              )}
            </>
          )
        }
      </Await>
    </Card>
  );
}

function SideBySide({ sides }: { sides: (UsageRow & { percent: number })[] }) {
  return (
    <table class="side-by-side" aria-label={t().rolloutUsage}>
      <thead>
        <tr>
          <td />
          {sides.map(({ key, percent }) => (
            <th key={key} scope="col">
              {t().versionNamed(key ?? '')} <div class="muted">{percent}%</div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {figures.map(([label, format]) => (
          <tr key={label}>
            <th scope="row">{t()[label]}</th>
            {sides.map((side) => (
              <td key={side.key}>{format(side)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
