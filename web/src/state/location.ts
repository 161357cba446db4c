import { signal } from '@preact/signals';

import { signIn } from './session';

/** The fragment holds the view as `#/path?query`, or is the `#token=` of a sign-in link. */
function readFragment() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null && location.hash.startsWith('#token=')) {
    signIn(token);
    history.replaceState(null, '', '#/');
  }
  const [path = '', ...query] = location.hash.slice(1).split('?');
  return { path, query: new URLSearchParams(query.join('?')) };
}

export const place = signal(readFragment());
addEventListener('hashchange', () => (place.value = readFragment()));

export type Query = Record<string, string | undefined>;

/** A link to a view. Empty values are left out. */
export function href(path: string, query: Query = {}): string {
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : [])),
  );
  return `#${path}${search.toString() && '?'}${search.toString()}`;
}

export function param(name: string): string {
  return place.value.query.get(name) ?? '';
}

/** A link to the current view with other parameters. */
export function hrefWith(changes: Query): string {
  return href(place.value.path, { ...Object.fromEntries(place.value.query), ...changes });
}

/** Changes parameters without adding to the browser's history. */
export function setParams(changes: Query) {
  history.replaceState(null, '', hrefWith(changes));
  place.value = readFragment();
}

/** Leaves the current view at once, before it can load anything again. */
export function goTo(link: string) {
  location.hash = link;
  place.value = readFragment();
}
