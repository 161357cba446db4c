import { useState } from 'preact/hooks';

import { findChannel } from '../../api/channels';
import { expectRollout } from '../../api/steering';
import { formatCount, formatSize } from '../../i18n/format';
import { t } from '../../i18n/language';
import { links } from '../../links';
import { Findings } from '../../parts/findings';
import { MoveNotes, withEndedRollout } from '../../parts/move-notes';
import { UpdateCost } from '../../parts/update-cost';
import { useAction } from '../../state/action';
import { reloadAll, useRemote } from '../../state/remote';
import { Card, Stat, Stats } from '../../ui/card';
import { Await, Failure } from '../../ui/states';
import { announce } from '../../ui/toast';
import { ProgressBar } from './progress';
import { publish, type Staged } from './steps';

export function Review({ staged, onCancel }: { staged: Staged; onCancel: () => void }) {
  const { project, proposal, version, previousVersion, findings, diff, uploadedBytes } = staged;
  const hasErrors = findings.some((finding) => finding.severity === 'error');
  const [errorsAllowed, setErrorsAllowed] = useState(false);
  const { busy, error, run } = useAction();
  const channel = useRemote(findChannel, [project, proposal.channel ?? '']);

  const confirm = async () => {
    const started = location.hash;
    const head = channel.data;
    if (head) await expectRollout({ project, channel: head.name }, head.rollout).finally(reloadAll);
    const published = await publish(staged);
    const done = t()[published.created ? 'publishedAs' : 'publishedBefore'](published.version);
    announce(withEndedRollout(done, published));
    if (location.hash === started) location.hash = links.release(published);
  };

  return (
    <>
      <Stats>
        <Stat label={t().version} value={version} note={project} />
        <Stat
          label={t().channel}
          value={proposal.channel ?? '–'}
          note={proposal.channel ? t().movesAtOnce : t().noneMoves}
        />
        <Stat
          label={t().bundles}
          value={formatCount(proposal.bundles?.length ?? 0)}
          note={t().fileCount(proposal.files.length)}
        />
        <Stat label={t().uploaded} value={formatSize(uploadedBytes)} note={t().onlyWhatIsNew} />
      </Stats>
      {previousVersion && (
        <Card title={t().updateFrom(previousVersion)}>
          <UpdateCost diff={diff} deltas={false} />
          <p class="muted">{t().previewIsUpperBound}</p>
        </Card>
      )}
      <Card flush title={t().findings}>
        <Findings findings={findings} />
      </Card>
      <Await remote={channel}>{(head) => head && <MoveNotes head={head} to={version} />}</Await>
      {busy && <ProgressBar progress={{ step: 'committing' }} />}
      <Failure message={error} />
      <div class="actions">
        {hasErrors && (
          <label class="row allow-errors">
            <input
              type="checkbox"
              checked={errorsAllowed}
              onChange={(event) => setErrorsAllowed(event.currentTarget.checked)}
            />
            {t().allowErrors}
          </label>
        )}
        <button type="button" class="button" disabled={busy} onClick={onCancel}>
          {t().cancel}
        </button>
        <button
          type="button"
          class="button primary"
          disabled={busy || channel.data === undefined || (hasErrors && !errorsAllowed)}
          onClick={() => run(confirm)}
        >
          {t().publish}
        </button>
      </div>
    </>
  );
}
