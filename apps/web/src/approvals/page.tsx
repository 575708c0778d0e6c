import type { RunListing, RunView } from '@writ/sdk';
import { address, get } from '../api/request.ts';
import { type Loaded, useData } from '../api/use-data.ts';
import { Link } from '../frame/navigation.tsx';
import { Ago } from '../parts/format.tsx';
import { Empty, Heading, Loading, Problem } from '../parts/notice.tsx';
import { Waits } from './wait.tsx';

export function ApprovalsPage({ waiting: { data, error, reload } }: { waiting: Loaded<{ runs: RunListing[] }> }) {
  return (
    <>
      <Heading title="Approvals" />
      {data ? <Problem error={error} /> : <Loading error={error} />}
      {data?.runs.length === 0 && (
        <Empty title="Nothing is waiting">When a run needs a person, exactly what it would do appears here.</Empty>
      )}
      {data?.runs.toReversed().map((run) => (
        <WaitingRun key={run.id} listing={run} onAnswer={reload} />
      ))}
    </>
  );
}

function WaitingRun({ listing: { id, capability, startedAt }, onAnswer }: { listing: RunListing; onAnswer(): void }) {
  const {
    data: run,
    error,
    reload,
  } = useData(id, (signal) => get<RunView>(address(['runs', id]), signal), { everyMs: 10_000 });
  const answered = () => {
    reload();
    onAnswer();
  };
  return (
    <section className="stack">
      <h2>
        <Link href={`/runs/${id}`}>{capability}</Link>{' '}
        <span className="quiet small">
          <code>{id}</code> · started <Ago at={startedAt} />
        </span>
      </h2>
      {run ? <Waits run={run} onAnswer={answered} /> : <Loading error={error} />}
    </section>
  );
}
