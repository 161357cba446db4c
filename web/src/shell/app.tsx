import './shell.css';

import { type ComponentChildren, Fragment } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import { getServer } from '../api/catalog';
import { place } from '../state/location';
import { PublicUrl, seenFromHere } from '../state/public-url';
import { useRemote } from '../state/remote';
import { Rights } from '../state/rights';
import { token } from '../state/session';
import { Await } from '../ui/states';
import { Toast } from '../ui/toast';
import { SignIn } from '../views/sign-in';
import { Header } from './header';
import { resolve } from './routes';

export function App() {
  const { path } = place.value;
  const route = resolve(path);

  // As after a page load, a new view starts at its top, and the keyboard goes on from there.
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <>
      <Header route={token.value === null ? undefined : route} />
      <main ref={main} class="stack" tabIndex={-1}>
        {token.value === null ? (
          <SignIn />
        ) : (
          <SignedIn key={token.value}>
            <Fragment key={path}>{route.view}</Fragment>
          </SignedIn>
        )}
      </main>
      <Toast />
    </>
  );
}

/** Asking for the public URL and the token's rights also tries the token. */
function SignedIn({ children }: { children: ComponentChildren }) {
  const server = useRemote(getServer, []);
  return (
    <Await remote={server}>
      {({ public_url, token: rights }) => (
        <PublicUrl.Provider value={seenFromHere(public_url)}>
          <Rights.Provider value={rights}>{children}</Rights.Provider>
        </PublicUrl.Provider>
      )}
    </Await>
  );
}
