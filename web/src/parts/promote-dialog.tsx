import { useState } from 'preact/hooks';

import { listChannels } from '../api/catalog';
import { promote } from '../api/channels';
import { expectRollout } from '../api/steering';
import type { Channel, Diff, ReleaseId } from '../api/types';
import { formatSize } from '../i18n/format';
import { t } from '../i18n/language';
import { useRemote } from '../state/remote';
import { Dialog } from '../ui/dialog';
import { NameField } from '../ui/field';
import { Await } from '../ui/states';
import { UpdateConfirmation } from './confirmation';
import { MoveNotes, withEndedRollout } from './move-notes';
import { Permitted } from './permitted';

interface PromoteProps extends ReleaseId {
  onClose: () => void;
}

export function PromoteDialog({ project, version, onClose }: PromoteProps) {
  const channels = useRemote(listChannels, [project]);
  return (
    <Dialog title={t().promoteVersion(version)} onClose={onClose}>
      <Permitted scope="promote" project={project}>
        <Await remote={channels}>{(heads) => <Promotion {...{ project, version, heads, onClose }} />}</Await>
      </Permitted>
    </Dialog>
  );
}

function Promotion({ project, version, heads, onClose }: PromoteProps & { heads: Channel[] }) {
  const [channel, setChannel] = useState(heads.find((head) => head.version !== version)?.name ?? 'live');
  const head = heads.find(({ name }) => name === channel);
  const summary = (diff: Diff) => {
    if (!head) return t().newChannel(formatSize(diff.new_player.wire_size));
    if (head.version === version) return t().alreadyThere(channel, version);
    return t().channelWillMove(channel, head.version, version);
  };
  const act = async () => {
    if (head) await expectRollout({ project, channel }, head.rollout);
    const moved = await promote(project, channel, version, head?.version);
    return withEndedRollout(t().channelMoved(channel, version), moved);
  };
  const suggestions = heads.map(({ name }) => name);
  return (
    <UpdateConfirmation
      {...{ project, summary, act, onClose }}
      from={head?.version ?? version}
      to={version}
      verb={t().promote}
      disabled={head?.version === version}
      fields={
        <NameField
          focused
          label={t().channel}
          value={channel}
          onChange={setChannel}
          suggestions={suggestions}
        />
      }
    >
      <MoveNotes head={head} to={version} />
    </UpdateConfirmation>
  );
}
