import { t } from '../i18n/language';
import { getChannel } from './channels';
import { body, client } from './client';
import type { Channel, ChannelId } from './types';

const base = '/api/v1/projects/{project}/channels/{channel}';

/** Fails if the rollout is not the one that the user was shown. The server checks this only for its end. */
export async function expectRollout({ project, channel }: ChannelId, shown: Channel['rollout']) {
  const { rollout } = await getChannel(project, channel);
  if (rollout?.version !== shown?.version || rollout?.percent !== shown?.percent)
    throw new Error(t().rolloutChanged);
}

/** Without a `version` it only raises, and so cannot bring back a rollout that was aborted. */
export function rollOut(path: ChannelId, percent: number, version?: string) {
  return body(client.PUT(`${base}/rollout`, { params: { path }, body: { percent, version } }));
}

export function endRollout(path: ChannelId, how: 'finish' | 'abort', version: string) {
  return body(client.POST(`${base}/rollout/${how}`, { params: { path }, body: { version } }));
}

export function setTarget(channel: ChannelId, game_version: string, version: string) {
  const path = { ...channel, game_version };
  return body(client.PUT(`${base}/targets/{game_version}`, { params: { path }, body: { version } }));
}

export function clearTarget(channel: ChannelId, game_version: string) {
  const path = { ...channel, game_version };
  return body(client.DELETE(`${base}/targets/{game_version}`, { params: { path } }));
}

export function getPreloadPlan(project: string, channel: string, version: string) {
  return body(
    client.GET(`${base}/preload/plan`, { params: { path: { project, channel }, query: { version } } }),
  );
}
