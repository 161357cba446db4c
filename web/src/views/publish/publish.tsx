import './publish.css';

import { useState } from 'preact/hooks';

import { t } from '../../i18n/language';
import { Permitted } from '../../parts/permitted';
import { Page } from '../../ui/page';
import { DropZone } from './drop-zone';
import type { Folder } from './folder';
import { Review } from './review';
import { SettingsCard } from './settings';
import type { Staged } from './steps';

export function PublishView({ project }: { project?: string }) {
  const [{ folder, staged }, setState] = useState<{ folder?: Folder; staged?: Staged }>({});
  const cancel = () => setState({});
  return (
    <Page title={t().publishBuild} details={t().publishHelp}>
      {!folder && !staged && (
        <Permitted scope="publish" project={project}>
          <DropZone onFolder={(chosen) => setState({ folder: chosen })} />
        </Permitted>
      )}
      {folder && (
        <SettingsCard
          project={project}
          folder={folder}
          onStaged={(result) => setState({ staged: result })}
          onCancel={cancel}
        />
      )}
      {staged && <Review staged={staged} onCancel={cancel} />}
    </Page>
  );
}
