import { GitCompareArrows } from 'lucide-preact';

import { getDiff, listReleases } from '../../api/catalog';
import type { ReleaseInfo } from '../../api/types';
import { formatSize } from '../../i18n/format';
import { t } from '../../i18n/language';
import { ReleaseField } from '../../parts/release-field';
import { UpdateCost } from '../../parts/update-cost';
import { param, setParams } from '../../state/location';
import { useRemote } from '../../state/remote';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Await, Empty } from '../../ui/states';
import { Changes } from './changes';

export function CompareView({ project }: { project: string }) {
  const remote = useRemote(listReleases, [project]);
  return (
    <Page title={t().compareReleases}>
      <Await remote={remote}>
        {(releases) =>
          releases.length > 1 ? (
            <Picker project={project} releases={releases} />
          ) : (
            <div class="card">
              <Empty icon={GitCompareArrows} title={t().nothingToCompare} />
            </div>
          )
        }
      </Await>
    </Page>
  );
}

/** By default the newest release, against the one before it. */
function Picker({ project, releases }: { project: string; releases: ReleaseInfo[] }) {
  const versions = releases.map((release) => release.version);
  const to = param('to') || (versions[0] ?? '');
  const from = param('from') || (versions[versions.indexOf(to) + 1] ?? to);
  const remote = useRemote(getDiff, [project, from, to]);
  return (
    <>
      <div class="fields">
        <ReleaseField
          label={t().playersHave}
          value={from}
          releases={releases}
          onChange={(version) => setParams({ from: version, to })}
        />
        <ReleaseField
          label={t().playersGet}
          value={to}
          releases={releases}
          onChange={(version) => setParams({ from, to: version })}
        />
      </div>
      <Await remote={remote}>
        {(diff) => (
          <>
            <Card title={t().whatPlayersDownload}>
              <UpdateCost diff={diff} />
              {diff.other_files > 0 && (
                <p class="muted">{t().otherFiles(diff.other_files, formatSize(diff.other_size))}</p>
              )}
            </Card>
            <Changes diff={diff} project={project} from={from} to={to} />
          </>
        )}
      </Await>
    </>
  );
}
