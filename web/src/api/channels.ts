import { listProjects } from './catalog';
import { body, client } from './client';

export function getChannel(project: string, channel: string) {
  return body(
    client.GET('/api/v1/projects/{project}/channels/{channel}', { params: { path: { project, channel } } }),
  );
}

/** Null if the channel or its project is yet to be made. */
export async function findChannel(project: string, channel: string) {
  const channels = (await listProjects()).find(({ name }) => name === project)?.channels ?? {};
  return Object.keys(channels).includes(channel) ? getChannel(project, channel) : null;
}

// Both fail if the channel no longer points at `expected`, the version that the user was shown.

export function promote(project: string, channel: string, version: string, expected?: string) {
  return body(
    client.PUT('/api/v1/projects/{project}/channels/{channel}', {
      params: { path: { project, channel } },
      body: { version, expected },
    }),
  );
}

export function rollBack(project: string, channel: string, expected: string) {
  return body(
    client.POST('/api/v1/projects/{project}/channels/{channel}/rollback', {
      params: { path: { project, channel } },
      body: { expected },
    }),
  );
}
