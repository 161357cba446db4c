import { listHistory } from '../api/catalog';
import { rollBack } from '../api/channels';
import { expectRollout } from '../api/steering';
import type { Channel, Move } from '../api/types';
import { t } from '../i18n/language';
import { rollbackTarget } from '../model/history';
import { useRemote } from '../state/remote';
import { Await, Notice } from '../ui/states';
import { ChannelDialog, type ChannelDialogProps } from './channel-dialog';
import { UpdateConfirmation } from './confirmation';
import { TargetsNote, withEndedRollout } from './move-notes';
import { RolloutEnd } from './rollout-end';

export function RollbackDialog(props: ChannelDialogProps) {
  return (
    <ChannelDialog {...props} title={t().rollBackChannel(props.id.channel)}>
      {(head) =>
        head.rollout ? (
          <>
            <Notice>{t().rollbackOnlyAborts(head.version)}</Notice>
            <RolloutEnd {...props} head={head} how="abort" />
          </>
        ) : (
          <Rollback {...props} head={head} />
        )
      }
    </ChannelDialog>
  );
}

function Rollback({ id, head, onClose }: ChannelDialogProps & { head: Channel }) {
  const { project, channel } = id;
  const history = useRemote(listHistory, [project, channel]);
  const confirmation = (moves: Move[]) => {
    const [from, restored] = [moves[0]?.version, rollbackTarget(moves)];
    if (!from || !restored) return <p>{t().nothingToRollBack}</p>;
    if (restored.deleted) return <p>{t().earlierWasDeleted(restored.version)}</p>;
    const act = async () => {
      await expectRollout(id, null);
      const moved = await rollBack(project, channel, from);
      return withEndedRollout(t().channelMoved(channel, moved.version), moved);
    };
    return (
      <UpdateConfirmation
        {...{ project, from, act, onClose }}
        to={restored.version}
        verb={t().rollBack}
        summary={() => t().channelWillMove(channel, from, restored.version)}
      >
        <TargetsNote head={head} />
      </UpdateConfirmation>
    );
  };
  return <Await remote={history}>{confirmation}</Await>;
}
