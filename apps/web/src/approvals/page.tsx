import { use } from 'react';
import { InboxContext } from '../api/inbox.ts';
import { Heading } from '../frame/heading.tsx';
import { Link } from '../frame/navigation.tsx';
import { Origin } from '../parts/format.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Waits } from './wait.tsx';

export function ApprovalsPage() {
  const { data: runs, error, reread } = use(InboxContext);
  return (
    <>
      <Heading title="Approvals" />
      {runs ? <Problem error={error} /> : <Loading error={error} />}
      {runs?.length === 0 && (
        <Empty title="Nothing is waiting">When a run needs a person, exactly what it would do appears here.</Empty>
      )}
      {runs?.map((run) => (
        <section key={run.id} className="stack">
          <h2>
            <Link href={`/runs/${run.id}`}>{run.capability}</Link>{' '}
            <span className="quiet small">
              <Origin of={run} />
            </span>
          </h2>
          <Waits run={run} onAnswer={() => reread(run.id)} />
        </section>
      ))}
    </>
  );
}
