import { Trash2 } from 'lucide-preact';

import { deleteRelease } from '../../api/catalog';
import type { ReleaseId } from '../../api/types';
import { t } from '../../i18n/language';
import { links } from '../../links';
import { Confirmation } from '../../parts/confirmation';
import { Permitted } from '../../parts/permitted';
import { goTo } from '../../state/location';
import { Dialog, DialogButton } from '../../ui/dialog';

export function DeleteButton({ project, version }: ReleaseId) {
  const act = async () => {
    await deleteRelease(project, version);
    goTo(links.project(project));
    return t().versionDeleted(version);
  };
  const dialog = (onClose: () => void) => (
    <Dialog title={t().deleteVersion(version)} onClose={onClose}>
      <Permitted scope="admin" project={project}>
        <Confirmation dangerous verb={t().delete} act={act} onClose={onClose}>
          <p>{t().willDelete}</p>
        </Confirmation>
      </Permitted>
    </Dialog>
  );
  return (
    <DialogButton dialog={dialog}>
      <Trash2 /> {t().delete}
    </DialogButton>
  );
}
