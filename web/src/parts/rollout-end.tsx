import { endRollout } from '../api/steering';
import type { Channel } from '../api/types';
import { t } from '../i18n/language';
import type { ChannelDialogProps } from './channel-dialog';
import { UpdateConfirmation } from './confirmation';
import { TargetsNote } from './move-notes';

/** Confirms finishing or aborting a channel's rollout. */
export function RolloutEnd({
  id,
  head,
  how,
  onClose,
}: ChannelDialogProps & { head: Channel; how: 'finish' | 'abort' }) {
  if (!head.rollout) return <p>{t().rolloutIsOver(head.version)}</p>;
  const { version, percent } = head.rollout;
  const finishing = how === 'finish';
  const [from, to] = finishing ? [head.version, version] : [version, head.version];
  const act = async () => {
    const after = await endRollout(id, how, version);
    return finishing
      ? t().channelMoved(id.channel, after.version)
      : t().rolloutAborted(id.channel, after.version);
  };
  return (
    <UpdateConfirmation
      {...{ from, to, act, onClose }}
      project={id.project}
      verb={t().rolloutSteps[how]}
      dangerous={!finishing}
      summary={() => (finishing ? t().willFinish(id.channel, from, to) : t().willAbort(percent, from, to))}
    >
      <TargetsNote head={head} />
    </UpdateConfirmation>
  );
}
