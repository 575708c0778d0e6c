import type { CapabilityListing, RunListing } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { Link, navigate, useParam } from '../frame/navigation.tsx';
import { elapsed, Origin, useNow } from '../parts/format.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Badge, Failures, Mark } from '../parts/status.tsx';

const STATUSES = ['', 'running', 'waiting', 'interrupted', 'failed', 'succeeded', 'cancelled'];

export function RunsPage() {
  const [status] = useParam('status');
  const [capability] = useParam('capability');
  const [cursor, setCursor] = useParam('cursor');
  const url = address(['runs'], { status, capability, cursor, limit: 50 });
  const { data, error } = useData<{ runs: RunListing[]; cursor?: string }>(url, { everyMs: 2000 });
  const catalogue = useData<{ capabilities: CapabilityListing[] }>(address(['capabilities']));
  const names = new Set([
    ...(data?.runs.map((run) => run.capability) ?? []),
    ...(catalogue.data?.capabilities.map(({ name }) => name) ?? []),
    capability,
  ]);
  const filter = (change: object) =>
    navigate(`/runs?${new URLSearchParams({ status, capability, ...change })}`, { replace: true });
  const now = useNow();

  return (
    <>
      <Heading title="Runs">
        <Link className="button primary end" href="/capabilities">
          New run
        </Link>
      </Heading>
      <div className="row">
        <fieldset className="tabs" aria-label="Status">
          {STATUSES.map((each) => (
            <button key={each} type="button" aria-pressed={each === status} onClick={() => filter({ status: each })}>
              {each || 'all'}
            </button>
          ))}
        </fieldset>
        <select
          className="end"
          aria-label="Capability"
          value={capability}
          onChange={({ target }) => filter({ capability: target.value })}
        >
          <option value="">Every capability</option>
          {[...names]
            .filter(Boolean)
            .sort()
            .map((name) => (
              <option key={name}>{name}</option>
            ))}
        </select>
      </div>
      {data ? <Problem error={error} /> : <Loading error={error} />}
      {data?.runs.length === 0 && (
        <Empty title="No runs here">
          Runs appear as they start: from this page, the command line, an agent or a trigger.
        </Empty>
      )}
      <ul className="list">
        {data?.runs.map((run) => (
          <li key={run.id}>
            <Link href={`/runs/${run.id}`}>
              <Mark status={run.status} />
              <span className="grow">
                <strong>{run.capability}</strong>
                <span className="quiet small">
                  <Origin of={run} />
                </span>
              </span>
              <span className="roomy">
                <Badge>{run.status}</Badge> <Failures count={run.failedSteps} />
              </span>
              <span className="quiet time">{elapsed(run, now)}</span>
            </Link>
          </li>
        ))}
      </ul>
      <div className="row">
        {cursor && (
          <button type="button" onClick={() => setCursor('')}>
            Newest
          </button>
        )}
        {data?.cursor && (
          <button type="button" onClick={() => setCursor(data.cursor ?? '')}>
            Older
          </button>
        )}
      </div>
    </>
  );
}
