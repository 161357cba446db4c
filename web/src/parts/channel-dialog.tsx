import type { ComponentChildren } from 'preact';

import { getChannel } from '../api/channels';
import type { Channel, ChannelId } from '../api/types';
import { useRemote } from '../state/remote';
import { Dialog } from '../ui/dialog';
import { Await } from '../ui/states';
import { Permitted } from './permitted';

export interface ChannelDialogProps {
  id: ChannelId;
  onClose: () => void;
}

/** For a change to a channel. It reads the channel as it opens, since the page behind it may be old. */
export function ChannelDialog({
  id: { project, channel },
  title,
  onClose,
  children,
}: ChannelDialogProps & { title: string; children: (head: Channel) => ComponentChildren }) {
  const remote = useRemote(getChannel, [project, channel]);
  return (
    <Dialog title={title} onClose={onClose}>
      <Permitted scope="promote" project={project}>
        <Await remote={remote}>{children}</Await>
      </Permitted>
    </Dialog>
  );
}
