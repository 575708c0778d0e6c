import type { RunView } from '@writ/sdk';
import { use } from 'react';
import { InboxContext } from '../api/inbox.ts';
import { MeContext } from '../api/session.ts';
import { useRun } from '../api/use-run.ts';
import { OutputForm } from '../approvals/forms.tsx';
import { Waits } from '../approvals/waits.tsx';
import { Heading } from '../frame/heading.tsx';
import { cost, elapsed, Origin, useNow } from '../parts/format.tsx';
import { useParam } from '../parts/navigation.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge, Failures, statusWith, toneOf } from '../parts/status.tsx';
import { RunChanges } from './changes.tsx';
import { Controls } from './controls.tsx';
import { RunDetails } from './details.tsx';
import { Graph } from './graph.tsx';
import { Lanes } from './lanes.tsx';
import { StepDetails } from './step.tsx';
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
    inbox.reload();
  };
  const views = ['graph', 'timeline', ...(run.branches ? ['changes', 'lanes'] : [])];
  const view = views.includes(chosenView) ? chosenView : 'graph';
  const step = run.steps.find((each) => each.path === path);
  const choice = { run, chosen: path, choose: (next: string) => setPath(next === path ? '' : next), now };
  const isWide = view === 'lanes' || view === 'changes';
  return (
    <>
      <Heading title={run.capability}>
        <span role="status">
          <Badge tone={toneOf(statusWith(run.status, run.failedSteps))}>{run.status}</Badge>{' '}
          <Failures count={run.failedSteps} />
        </span>
        <span className="quiet">
          <Origin of={run} />
          {run.endedAt && ` · took ${elapsed(run, now)}`}
          {run.usage && ` · ${spending(run.usage)}`}
        </span>
      </Heading>
      <Problem error={error} />
      <Problem error={run.error} />
      {run.status === 'interrupted' && (
        <p className="notice warn">No process is running it. Resume goes on from where it stopped.</p>
      )}
      <MissingOutputs run={run} onAnswer={moved} />
      {run.waiting.length === 0 &&
        run.unknownOutcomes.map(({ step, operation }) => (
          <Problem
            key={step}
            tone="warn"
            error={{ code: 'unknown', message: `${operation} may have taken effect`, step }}
          />
        ))}
      <Controls run={run} chosen={path} onChange={moved}>
        <fieldset className="tabs" aria-label="View">
          {views.map((each) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => setView(each)}>
              {each}
            </button>
          ))}
        </fieldset>
      </Controls>
      <div className={isWide ? 'stack' : 'columns run'}>
        <div className="waits stack">
          <Waits run={run} onAnswer={moved} />
        </div>
        {view === 'graph' && <Graph {...choice} />}
        {view === 'timeline' && <Timeline {...choice} />}
        {view === 'changes' && <RunChanges run={run} />}
        {view === 'lanes' && <Lanes run={run} />}
        {!isWide && (step ? <StepDetails key={step.path} {...choice} step={step} /> : <RunDetails {...choice} />)}
      </div>
    </>
  );
}

function spending(usage: NonNullable<RunView['usage']>): string {
  const isPartial = usage.usd !== null && usage.unmetered.length > 0;
  return cost(usage) + (isPartial ? ` · no cost reported by ${usage.unmetered.join(', ')}` : '');
}

/** A write that was settled without its output may be why the run has failed. */
function MissingOutputs({ run, onAnswer }: { run: RunView; onAnswer(): void }) {
  if (!use(MeContext).may.approve || run.status !== 'failed') return null;
  return run.answers
    ?.filter(({ lacksOutput }) => lacksOutput)
    .map((answer) => (
      <article key={answer.digest} className="card wait stack" aria-label={`Lacks its output: step ${answer.step}`}>
        <strong>Lacks its output</strong>
        <p>
          {answer.by} said that step <code>{answer.stepName ?? answer.step}</code> took effect, and gave no output. If
          the run has failed for want of it, give it now. The write is not sent again.
        </p>
        <OutputForm run={run.id} wait={answer} answered={0} onAnswer={onAnswer} />
      </article>
    ));
}
