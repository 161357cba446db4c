import './states.css';

import { CircleAlert, Inbox, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

import { t } from '../i18n/language';
import { reloadAll, type Remote } from '../state/remote';

export function Loading() {
  return (
    <div class="loading" role="status" aria-label={t().loading}>
      <div />
      <div />
      <div />
    </div>
  );
}

export function Empty({
  title,
  icon: Icon = Inbox,
  children,
}: {
  title: string;
  icon?: LucideIcon;
  children?: ComponentChildren;
}) {
  return (
    <div class="empty">
      <Icon />
      <p class="empty-title">{title}</p>
      {children}
    </div>
  );
}

export function Failure({ message, onRetry }: { message?: string; onRetry?: () => void }) {
  if (!message) return null;
  return (
    <div class="notice bad" role="alert">
      <CircleAlert />
      <p>{message}</p>
      {onRetry && (
        <button type="button" class="button small" onClick={onRetry}>
          {t().retry}
        </button>
      )}
    </div>
  );
}

export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <div class="notice warn" role="note">
      <TriangleAlert />
      <p>{children}</p>
    </div>
  );
}

/** Shows remote data once it is there, and until then that it is loading or why it failed. */
export function Await<T>({
  remote: { data, error },
  children,
}: {
  remote: Remote<T>;
  children: (data: T) => ComponentChildren;
}) {
  return (
    <>
      <Failure message={error} onRetry={reloadAll} />
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}
