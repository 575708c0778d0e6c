import type { RunListing, RunView } from '@writ/sdk';
import { use, useState } from 'react';
import { InboxContext } from '../api/inbox.ts';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Boundary } from '../frame/boundary.tsx';
import { Heading } from '../frame/heading.tsx';
import { Inputs, Origin } from '../parts/format.tsx';
import { Link, runHref } from '../parts/navigation.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { useKept } from './kept.ts';
import { Waits } from './waits.tsx';

const RUNS_AT_ONCE = 10;

/** Oldest first. A run that has been answered keeps its place until the page is left, and a new one comes last. */
export function ApprovalsPage() {
  const { data, error } = use(InboxContext);
  const runs = useKept(data?.runs.toReversed() ?? [], ({ id }) => id);
  const [shown, setShown] = useState(RUNS_AT_ONCE);
  const count = data?.runs.length;
  return (
    <>
      <Heading title="Approvals">
        {runs.length > 0 && (
          <span className="quiet" role="status">
            {count
              ? `${count.toLocaleString()} ${count === 1 ? 'run needs' : 'runs need'} a person`
              : 'Nothing is waiting'}
            {data?.cursor && ', and older ones, which Runs lists'}
          </span>
        )}
      </Heading>
      {data ? <Problem error={error} /> : <Loading error={error} />}
      {data && runs.length === 0 && (
        <Empty title="Nothing is waiting">When a run needs a person, exactly what it would do appears here.</Empty>
      )}
      {runs.slice(0, shown).map(({ key, value, isGone }) => (
        <WaitingRun key={key} listed={value} isGone={isGone} />
      ))}
      {runs.length > shown && (
        <button type="button" onClick={() => setShown(shown + RUNS_AT_ONCE)}>
          Show more runs ({(runs.length - shown).toLocaleString()} left)
        </button>
      )}
    </>
  );
}

function WaitingRun({ listed, isGone }: { listed: RunListing; isGone: boolean }) {
  const inbox = use(InboxContext);
  const [hasEnded, setEnded] = useState(false);
  // The list tells when a run that is in it has changed. One that has left it is followed to its end.
  const options = { version: isGone || listed.events, everyMs: isGone && !hasEnded ? 2000 : undefined };
  const { data: run, error, reload } = useData<RunView>(address(['runs', listed.id]), options);
  if (hasEnded !== Boolean(run?.endedAt)) setEnded(!hasEnded);
  const moved = () => {
    reload();
    inbox.reload();
  };
  return (
    <section className="stack waiting-run" aria-label={`${listed.capability} ${listed.id}`}>
      <div className="lines">
        <h2 className="row">
          <Link href={runHref(listed.id)}>{listed.capability}</Link>
          <Badge>{run?.status ?? listed.status}</Badge>
        </h2>
        <span className="quiet small">
          <Origin of={run ?? listed} />
        </span>
        <Inputs of={listed} />
      </div>
      {run ? <Problem error={error} /> : <Loading error={error} />}
      <Boundary>{run && <Waits run={run} onAnswer={moved} />}</Boundary>
    </section>
  );
}
