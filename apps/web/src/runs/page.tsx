import type { CapabilityListing, RunListing } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { ChoiceFilter, Filters, Paging, setFilter, TextFilter, useFilters } from '../parts/filters.tsx';
import { elapsed, Inputs, Origin, useNow } from '../parts/format.tsx';
import { Link, runHref } from '../parts/navigation.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Badge, Failures, Mark, statusWith, toneOf } from '../parts/status.tsx';

const STATUSES = ['', 'running', 'waiting', 'interrupted', 'failed', 'succeeded', 'cancelled'];
const FILTERS = ['status', 'capability', 'search', 'startedBy', 'since', 'until'] as const;

export function RunsPage() {
  const { values, query, cursor, isFiltered } = useFilters(FILTERS);
  const url = address(['runs'], { ...query, cursor, limit: 50 });
  // A search opens many journals.
  const everyMs = values.search || values.startedBy ? 15_000 : 2000;
  const { data, error } = useData<{ runs: RunListing[]; cursor?: string }>(url, { everyMs });
  const catalogue = useData<{ capabilities: CapabilityListing[] }>(address(['capabilities']));
  const names = [
    ...(data?.runs.map((run) => run.capability) ?? []),
    ...(catalogue.data?.capabilities.map(({ name }) => name) ?? []),
  ];
  const now = useNow();

  return (
    <>
      <Heading title="Runs">
        <Link className="button primary end" href="/capabilities">
          New run
        </Link>
      </Heading>
      <fieldset className="tabs" aria-label="Status">
        {STATUSES.map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === values.status}
            onClick={() => setFilter('status', each)}
          >
            {each || 'all'}
          </button>
        ))}
      </fieldset>
      <Filters>
        <TextFilter name="search" label="Search" placeholder="An id, a name or an input" />
        <ChoiceFilter name="capability" label="Capability" choices={names.sort()} />
        <TextFilter name="startedBy" label="Started by" />
        <TextFilter name="since" label="From" type="date" />
        <TextFilter name="until" label="To" type="date" />
      </Filters>
      {data ? <Problem error={error} /> : <Loading error={error} />}
      {data?.runs.length === 0 &&
        (isFiltered ? (
          <Empty title="No run matches">
            {data.cursor && 'Only the latest were searched. Older goes further back.'}
          </Empty>
        ) : (
          <Empty title="No runs here">
            Runs appear as they start: from this page, the command line, an agent or a trigger.
          </Empty>
        ))}
      <ul className="list">
        {data?.runs.map((run) => (
          <li key={run.id}>
            <Link href={runHref(run.id)}>
              <Mark status={statusWith(run.status, run.failedSteps)} />
              <span className="grow">
                <strong>{run.capability}</strong>
                <span className="quiet small">
                  <Origin of={run} />
                </span>
                <Inputs of={run} />
              </span>
              <span className="roomy">
                <Badge tone={toneOf(statusWith(run.status, run.failedSteps))}>{run.status}</Badge>
              </span>
              <Failures count={run.failedSteps} />
              <span className="quiet time">{elapsed(run, now)}</span>
            </Link>
          </li>
        ))}
      </ul>
      <Paging cursor={cursor} next={data?.cursor} />
    </>
  );
}
