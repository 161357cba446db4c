import type { Channel } from '../api/types';
import { t } from '../i18n/language';
import { Notice } from '../ui/states';

/** Names the game versions that a change to the channel does not reach. */
export function TargetsNote({ head: { targets } }: { head: Channel }) {
  if (targets.length === 0) return null;
  return <p class="muted">{t().targetsStay(targets.map((target) => target.game_version))}</p>;
}

/** What pointing a channel at version `to` means for its rollout and its targets. */
export function MoveNotes({ head, to }: { head?: Channel; to: string }) {
  if (!head) return null;
  const { rollout } = head;
  const fate =
    to === head.version
      ? 'moveKeepsRollout'
      : to === rollout?.version
        ? 'moveFinishesRollout'
        : 'moveEndsRollout';
  return (
    <>
      {rollout && <Notice>{t()[fate](rollout.version, rollout.percent)}</Notice>}
      <TargetsNote head={head} />
    </>
  );
}

/** Adds to what was `done`, if that left the players of a rollout on another version. */
export function withEndedRollout(done: string, move: { version: string; ended_rollout: string | null }) {
  const ended = move.ended_rollout;
  return ended === null || ended === move.version ? done : `${done}\n${t().rolloutEnded(ended)}`;
}
