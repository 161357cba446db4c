import { useState } from 'preact/hooks';

import { listReleases } from '../../api/catalog';
import { clearTarget, setTarget } from '../../api/steering';
import type { Channel } from '../../api/types';
import { t } from '../../i18n/language';
import { ChannelDialog, type ChannelDialogProps } from '../../parts/channel-dialog';
import { Confirmation } from '../../parts/confirmation';
import { ReleaseField } from '../../parts/release-field';
import { useRemote } from '../../state/remote';
import { NameField } from '../../ui/field';
import { Await } from '../../ui/states';

export function SetTargetDialog(props: ChannelDialogProps) {
  return (
    <ChannelDialog {...props} title={t().setTarget}>
      {(head) => <TargetForm {...props} head={head} />}
    </ChannelDialog>
  );
}

function TargetForm({ id, head, onClose }: ChannelDialogProps & { head: Channel }) {
  const remote = useRemote(listReleases, [id.project]);
  const [game, setGame] = useState('');
  const [version, setVersion] = useState(head.version);
  const replaced = head.targets.find((target) => target.game_version === game);
  const act = async () => {
    await setTarget(id, game, version);
    return t().targetSet(game, version);
  };
  const suggestions = head.targets.map((target) => target.game_version);
  return (
    <Await remote={remote}>
      {(releases) => (
        <Confirmation verb={t().setTarget} act={act} onClose={onClose}>
          <div class="fields">
            <NameField
              focused
              label={t().gameVersion}
              value={game}
              onChange={setGame}
              suggestions={suggestions}
            />
            <ReleaseField
              label={t().playersGetNow}
              releases={releases}
              value={version}
              onChange={setVersion}
            />
          </div>
          {game && <p>{t().willTarget(game, version)}</p>}
          {replaced && <p>{t().replacesTarget(replaced.version)}</p>}
          <p class="muted">{t().gameVersionHelp}</p>
        </Confirmation>
      )}
    </Await>
  );
}

export function ClearTargetDialog({ id, game, onClose }: ChannelDialogProps & { game: string }) {
  const act = async () => {
    await clearTarget(id, game);
    return t().targetCleared(game);
  };
  return (
    <ChannelDialog id={id} title={t().clearTarget(game)} onClose={onClose}>
      {({ version, rollout }) => (
        <Confirmation verb={t().clear} act={act} onClose={onClose}>
          <p>{t().willFollowChannel(game, version)}</p>
          {rollout && <p>{t().alreadyRollingOut(rollout.version, rollout.percent)}</p>}
        </Confirmation>
      )}
    </ChannelDialog>
  );
}
