import type { Channel } from '../api/types';
import { t } from '../i18n/language';
import { links } from '../links';
import { Badge } from '../ui/card';

/** The channels that give `version` to anyone: as their head, in a rollout, or to a game version. */
export function ChannelBadges({ heads, version }: { heads: Channel[]; version: string }) {
  const badge = ({ name, version: current, rollout, targets }: Channel) => {
    if (current === version)
      return (
        <Badge key={name} tone="accent">
          {rollout ? `${name} · ${100 - rollout.percent}%` : name}
        </Badge>
      );
    if (rollout?.version === version)
      return (
        <Badge key={name} tone="warn">
          {name} · {rollout.percent}%
        </Badge>
      );
    return (
      targets.some((target) => target.version === version) && (
        <Badge key={name}>
          {name} · {t().targeted}
        </Badge>
      )
    );
  };
  return <>{heads.map(badge)}</>;
}

export function RolloutBadge({ project, head: { name, rollout } }: { project: string; head: Channel }) {
  return (
    rollout && (
      <a class="badge warn truncate" href={links.channel(project, name)}>
        {t().rollingOut(rollout.version, rollout.percent)}
      </a>
    )
  );
}
