import type { RunView } from '@writ/sdk';
import { use, useState } from 'react';
import { address } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { useCall } from '../api/use-call.ts';
import { Problem } from '../parts/notice.tsx';
import { SteadyButton } from '../parts/steady.tsx';
import { StepOptions } from './step-options.tsx';

type Request = { reload?: boolean; failed?: boolean; from?: string; override?: string };

/** Goes on with a run. Where that would repeat a write, it says which, and waits for a yes to that very request. */
export function ResumePanel({ run, chosen, onDone }: { run: RunView; chosen: string; onDone(): void }) {
  const { may } = use(MeContext);
  const { send, error, isSending } = useCall<RunView>(address(['runs', run.id, 'resume']));
  const [request, setRequest] = useState<Request>({ failed: run.status === 'succeeded' && Boolean(run.failedSteps) });
  const [sent, setSent] = useState<Request>();
  const change = (part: Request) => setRequest({ ...request, ...part });
  const resume = (yes?: true) => {
    setSent(request);
    send({ ...request, yes }, ({ data }) => data && onDone());
  };
  const refusal = sent === request && !isSending ? error : undefined;
  const needsYes = refusal?.code === 'needs_confirmation';
  const steps = run.steps.filter(({ startedAt, path }) => startedAt && (!/[[:]/.test(path) || path === chosen));
  const asksNothing = run.status === 'succeeded' && !request.reload && !request.failed && !request.from;
  return (
    <>
      <p className="quiet">Steps that have succeeded keep their results, and failed ones are tried again.</p>
      <label className="tick">
        <input type="checkbox" onChange={({ target }) => change({ reload: target.checked })} />
        Use the capability as it is now
      </label>
      {run.failedSteps !== undefined && (
        <label className="tick">
          <input
            type="checkbox"
            checked={request.failed}
            onChange={({ target }) => change({ failed: target.checked })}
          />
          Try the failed items again ({run.failedSteps.toLocaleString()})
        </label>
      )}
      <div className="filters">
        <label className="field">
          Do again from step
          <select onChange={({ target }) => change({ from: target.value || undefined })}>
            <option value="">None</option>
            <StepOptions steps={steps} />
          </select>
        </label>
        {run.error?.code === 'denied' && (
          <label className="field">
            A reason to override the rule
            <input onChange={({ target }) => change({ override: target.value || undefined })} />
          </label>
        )}
      </div>
      <Problem error={refusal} tone={needsYes ? 'warn' : 'bad'} />
      <div className="row">
        {!needsYes && (
          <button type="button" className="primary" disabled={isSending || asksNothing} onClick={() => resume()}>
            Go on
          </button>
        )}
        {needsYes && may.approve && (
          <SteadyButton className="primary" onClick={() => resume(true)}>
            Yes, repeat that
          </SteadyButton>
        )}
        {needsYes && (
          <span className="quiet small">
            {may.approve
              ? "Your yes also answers policy's questions for this run, unless a rule names its approvers."
              : 'Only an approver can confirm this.'}
          </span>
        )}
      </div>
    </>
  );
}
