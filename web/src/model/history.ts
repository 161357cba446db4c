import type { AuditEntry, Move } from '../api/types';

/** The move that a rollback would restore. Each rollback in `history`, newest first, undid one move. */
export function rollbackTarget(history: Move[]): Move | undefined {
  let undone = 1;
  for (const move of history) {
    if (move.action === 'rollback') undone++;
    else if (undone-- === 0) return move;
  }
  return undefined;
}

// The changes that leave the head where it is. Only the audit trail has them.
const offers = ['rollout-start', 'rollout-raise', 'rollout-abort', 'target-set', 'target-clear'] as const;

export interface Step {
  time: string;
  action: Move['action'] | (typeof offers)[number] | 'rollout-finish';
  version?: string;
  /** Where the head was, if this moved it. */
  previous?: string;
  /** A percentage, or a game version. */
  detail?: string;
}

function offerIn({ time, action, version, detail }: AuditEntry): Step | undefined {
  const aborted = /^aborted the rollout of (.+)/.exec(detail ?? '')?.[1];
  if (aborted) return { time, action: 'rollout-abort', version: aborted };
  const offer = offers.find((name) => name === action);
  return (
    offer && {
      time,
      action: offer,
      version: version ?? undefined,
      detail: detail?.replace('game version ', ''),
    }
  );
}

/** Merges a channel's moves with its audit entries, all newest first. Within a second, the trail gives the order. */
export function stepsOf(history: Move[], audit: AuditEntry[]): Step[] {
  const moves = history.map(({ moved_at, action, version }, index): Step => ({
    time: moved_at,
    action,
    version,
    previous: history[index + 1]?.version,
  }));
  const steps: Step[] = [];
  const takeOldestIf = (wanted: (move: Step) => boolean) => {
    const oldest = moves.at(-1);
    return oldest && wanted(oldest) && steps.push(...moves.splice(-1));
  };
  for (const entry of [...audit].reverse()) {
    while (takeOldestIf((move) => move.time < entry.time));
    const offer = offerIn(entry);
    if (offer) steps.push(offer);
    else takeOldestIf((move) => move.version === entry.version);
    const last = steps.at(-1);
    if (last?.action === 'promote' && entry.action === 'rollout-finish') last.action = entry.action;
  }
  return [...moves, ...steps.reverse()];
}
