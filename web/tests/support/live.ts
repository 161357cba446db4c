import type { Channel } from '../../src/api/types';
import type { Server } from './server';

/** Calls the API below channel `live` of project `demo`. */
export function steer(server: Server, method: string, path: string, body?: object) {
  return server.api<Channel>(method, `/projects/demo/channels/live${path}`, body && JSON.stringify(body));
}

export const live = (server: Server) => steer(server, 'GET', '');

export function rollOut(server: Server, version: string, percent: number) {
  return steer(server, 'PUT', '/rollout', { version, percent });
}
