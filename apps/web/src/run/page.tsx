import type { ErrorData, RunView } from '@writ/sdk';
import { use, useState, useTransition } from 'react';
import { InboxContext } from '../api/inbox.ts';
import { address, post } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useRun } from '../api/use-run.ts';
import { Waits } from '../approvals/wait.tsx';
import { Heading } from '../frame/heading.tsx';
import { useParam } from '../frame/navigation.tsx';
import { cost, elapsed, Origin, useNow } from '../parts/format.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge, Failures } from '../parts/status.tsx';
import { Graph } from './graph.tsx';
import { Lanes } from './lanes.tsx';
import { RunDetails, StepDetails } from './step.tsx';
import { Timeline } from './timeline.tsx';

export function RunPage({ id }: { id: string }) {
  const { run, error, reload } = useRun(id);
  const [chosenView, setView] = useParam('view');
  const [path, setPath] = useParam('step');
  const inbox = use(InboxContext);
  const now = useNow(!run?.endedAt);
  if (!run) return <Loading error={error} />;

  const moved = () => {
    reload();
    inbox.reread(run.id);
  };
  const views = ['graph', 'timeline', ...(run.branches ? ['lanes'] : [])];
  const view = views.includes(chosenView) ? chosenView : 'graph';
  const step = run.steps.find((each) => each.path === path);
  const choice = { run, chosen: path, choose: (next: string) => setPath(next === path ? '' : next), now };
  const waits = <Waits run={run} onAnswer={moved} />;
  return (
    <>
      <Heading title={run.capability}>
        <span role="status">
          <Badge>{run.status}</Badge> <Failures count={run.failedSteps} />
        </span>
        <span className="quiet">
          <Origin of={run} />
          {run.endedAt && ` · took ${elapsed(run, now)}`}
          {run.usage && ` · ${spending(run.usage)}`}
        </span>
      </Heading>
      <Problem error={error ?? run.error} />
      {run.waiting.length === 0 &&
        run.unknownOutcomes.map(({ step, operation }) => (
          <Problem
            key={step}
            tone="warn"
            error={{ code: 'unknown', message: `${operation} may have taken effect`, step }}
          />
        ))}
      <div className="row">
        <fieldset className="tabs" aria-label="View">
          {views.map((each) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => setView(each)}>
              {each}
            </button>
          ))}
        </fieldset>
        <Controls run={run} onChange={moved} />
      </div>
      {view === 'lanes' ? (
        <>
          {waits}
          <Lanes run={run} />
        </>
      ) : (
        <div className="columns run">
          {run.waiting.length > 0 && <div className="waits stack">{waits}</div>}
          {view === 'graph' ? <Graph {...choice} /> : <Timeline {...choice} />}
          {step ? <StepDetails key={step.path} run={run} step={step} now={now} /> : <RunDetails run={run} />}
        </div>
      )}
    </>
  );
}

function spending(usage: NonNullable<RunView['usage']>): string {
  const isPartial = usage.usd !== null && usage.unmetered.length > 0;
  return cost(usage) + (isPartial ? ` · no cost reported by ${usage.unmetered.join(', ')}` : '');
}

function Controls({ run, onChange }: { run: RunView; onChange(): void }) {
  const [error, setError] = useState<ErrorData | null>();
  const [isSending, startSending] = useTransition();
  const send = (call: string) =>
    startSending(async () => {
      const reply = await post(address(['runs', run.id, call]), {});
      setError(reply.data ? null : reply.error);
      onChange();
    });
  if (!use(MeContext).may.run) return null;
  return (
    <div className="row end">
      <Problem error={error} />
      {(run.status === 'failed' || run.status === 'interrupted') && (
        <button type="button" disabled={isSending} onClick={() => send('resume')}>
          Resume
        </button>
      )}
      {!run.endedAt && (
        <button
          type="button"
          disabled={isSending}
          onClick={() => confirm('Cancel this run? It cannot be resumed.') && send('cancel')}
        >
          Cancel run
        </button>
      )}
    </div>
  );
}
