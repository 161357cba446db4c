import type { ComponentChildren } from 'preact';

import { getDiff } from '../api/catalog';
import type { Diff } from '../api/types';
import { t } from '../i18n/language';
import { useAction } from '../state/action';
import { reloadAll, useRemote } from '../state/remote';
import { Form } from '../ui/field';
import { Await, Failure } from '../ui/states';
import { announce } from '../ui/toast';
import { UpdateCost } from './update-cost';

interface ConfirmationProps {
  verb: string;
  /** Makes the change, and says what was done. */
  act: () => Promise<string>;
  onClose: () => void;
  disabled?: boolean;
  dangerous?: boolean;
  children?: ComponentChildren;
}

export function Confirmation({ verb, act, onClose, disabled, dangerous, children }: ConfirmationProps) {
  const { busy, error, run } = useAction();
  const confirm = async () => {
    // A refusal means that something has changed meanwhile, so all is loaded again either way.
    announce(await act().finally(reloadAll));
    onClose();
  };
  return (
    <Form onSubmit={() => run(confirm)}>
      {children}
      <Failure message={error} />
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          {t().cancel}
        </button>
        <button class={`button ${dangerous ? 'danger' : 'primary'}`} disabled={busy || disabled}>
          {verb}
        </button>
      </div>
    </Form>
  );
}

interface UpdateProps extends ConfirmationProps {
  project: string;
  from: string;
  to: string;
  fields?: ComponentChildren;
  /** Who gets what. The cost follows it, unless the two versions are one. */
  summary: (diff: Diff) => string;
}

/** Sends players from one version to another, once the user has seen what that costs them. */
export function UpdateConfirmation({ project, from, to, fields, summary, children, ...rest }: UpdateProps) {
  const diff = useRemote(getDiff, [project, from, to]);
  return (
    <Confirmation {...rest} disabled={!diff.data || rest.disabled}>
      {fields}
      <Await remote={diff}>
        {(cost) => (
          <>
            <p>{summary(cost)}</p>
            {from !== to && <UpdateCost diff={cost} />}
          </>
        )}
      </Await>
      {children}
    </Confirmation>
  );
}
