import type { UsageRow } from '../../api/types';
import { getNotFound, getUsage, type Source } from '../../api/usage';
import { t } from '../../i18n/language';
import { isValid, maxDays } from '../../model/period';
import { Permitted } from '../../parts/permitted';
import { loadTrafficOverTime, TrafficChart } from '../../parts/traffic-chart';
import { useRemote } from '../../state/remote';
import { Card } from '../../ui/card';
import { type Column, countColumn, optional, sizeColumn } from '../../ui/columns';
import { Page } from '../../ui/page';
import { Await, Failure } from '../../ui/states';
import { Table } from '../../ui/table';
import { CsvButton } from './csv-button';
import { currentFilter, type Filter } from './filter';
import { FilterBar, Presets } from './filter-bar';
import { Savings, Totals } from './totals';

const refreshMs = 15_000;
const limit = 100;

async function load(project: string, from: string, to: string, source: Source) {
  const [overTime, files, notFound] = await Promise.all([
    loadTrafficOverTime(project, { from, to }),
    getUsage(project, { from, to, source, limit, by: 'file', sort: 'bytes' }),
    getNotFound(project, { from, to, source, limit }),
  ]);
  return { overTime, total: files.total, files: files.rows, notFound: notFound.rows };
}

const fileColumns: Column<UsageRow>[] = [
  { title: 'file', value: (row) => row.key ?? '' },
  optional(countColumn('downloads', (row) => row.downloads)),
  optional(countColumn('aborted', (row) => row.aborted)),
  optional(sizeColumn('saved', (row) => row.saved_bytes + row.saved_by_revalidation)),
  sizeColumn('sent', (row) => row.bytes),
];

const notFoundColumns: Column<{ key: string; requests: number }>[] = [
  { title: 'path', value: (row) => row.key },
  countColumn('requests', (row) => row.requests),
];

export function TrafficView({ project }: { project: string }) {
  const filter = currentFilter();
  return (
    <Page title={t().traffic} actions={<Presets filter={filter} />}>
      <FilterBar filter={filter} />
      {isValid(filter) ? (
        <Permitted scope="usage" project={project}>
          <Report project={project} filter={filter} />
        </Permitted>
      ) : (
        <Failure message={t().badPeriod(maxDays)} />
      )}
    </Page>
  );
}

function Report({ project, filter }: { project: string; filter: Filter }) {
  const remote = useRemote(load, [project, filter.from, filter.to, filter.source], refreshMs);
  const empty = filter.source === 'edge' ? t().noEdgeTraffic : t().noDownloads;
  return (
    <Await remote={remote}>
      {({ overTime, total, files, notFound }) => (
        <>
          <Totals total={total} source={filter.source} />
          <div class="columns">
            <Card
              title={t().sent}
              aside={<CsvButton project={project} filter={filter} by={overTime.timeline.by} />}
            >
              <TrafficChart traffic={overTime} unit="bytes" />
            </Card>
            <Card title={t().downloads}>
              <TrafficChart traffic={overTime} unit="downloads" />
            </Card>
          </div>
          <Card flush title={t().topFiles} aside={<CsvButton project={project} filter={filter} by="file" />}>
            <Table
              label={t().topFiles}
              rows={files}
              columns={fileColumns}
              initialOrder={{ by: 'sent', descending: true }}
              empty={empty}
              visibleRows={8}
            />
          </Card>
          <div class="columns">
            <Savings total={total} />
            <Card flush title={t().notFound}>
              <Table
                label={t().notFound}
                rows={notFound}
                columns={notFoundColumns}
                empty={t().no404s}
                visibleRows={5}
              />
            </Card>
          </div>
        </>
      )}
    </Await>
  );
}
