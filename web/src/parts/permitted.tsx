import type { ComponentChildren } from 'preact';

import type { Scope } from '../api/types';
import { t } from '../i18n/language';
import { useLack } from '../state/rights';
import { Notice } from '../ui/states';

interface PermittedProps {
  scope: Scope;
  project?: string;
  children: ComponentChildren;
}

/** Shows what the token lacks, in place of something that the server would refuse. */
export function Permitted({ scope, project, children }: PermittedProps) {
  const lack = useLack(scope, project);
  return lack ? (
    <Notice>
      {scope === 'usage' && t().trafficHidden} {lack}
    </Notice>
  ) : (
    <>{children}</>
  );
}
