import type { Bundle } from '../api/types';

const hash = /[_-]?(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])/i;

/** The parts of a bundle's name around its hashes, which stay the same from release to release. */
export function stableParts(name: string): string[] {
  return name.split(hash);
}

/** A path that is named by its hash alone keeps it. */
export function withoutHashes(path: string): string {
  const rest = stableParts(path).join('');
  return /(^|\/)(\.|$)/.test(rest) ? path : rest;
}

/** For a label with little room: the engine's name, less its hashes and the usual extensions. */
export function shortName({ name, path }: Bundle): string {
  return (
    stableParts(name)
      .join('')
      .replace(/\.(asset)?bundle$|\.unity3d$/, '') || path
  );
}

/** The server's rule for project, version and channel names, for an input's `pattern`. */
export const namePattern = '[A-Za-z0-9][A-Za-z0-9._+\\-]{0,63}';

export function projectNamedAfter(folder: string): string {
  return folder
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^a-z0-9._+-]/g, '')
    .replace(/^[._+-]+/, '')
    .slice(0, 64);
}
