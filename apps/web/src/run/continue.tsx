import type { RunView } from '@writ/sdk';
import { useState } from 'react';
import { address } from '../api/request.ts';
import { useCall } from '../api/use-call.ts';
import { navigate, runHref } from '../parts/navigation.tsx';
import { Problem } from '../parts/notice.tsx';
import { StepOptions } from './step-options.tsx';

/** One more task for an agent of the run: a new run on its result, or the next turn of one that is live. */
export function ContinuePanel({ run, onDone }: { run: RunView; onDone(): void }) {
  const { send, error, isSending } = useCall<RunView>(address(['runs', run.id, 'continue']));
  const [request, setRequest] = useState<{ prompt: string; step?: string; agent?: string }>({ prompt: '' });
  const steps = run.steps.filter(({ agent }) => agent);
  const go = () => send(request, ({ data }) => data && (data.id === run.id ? onDone() : navigate(runHref(data.id))));
  return (
    <>
      <label className="field">
        What should the agent do next?
        <textarea rows={3} onChange={({ target }) => setRequest({ ...request, prompt: target.value })} />
      </label>
      <div className="filters">
        {steps.length > 1 && (
          <label className="field">
            Step
            <select onChange={({ target }) => setRequest({ ...request, step: target.value || undefined })}>
              <option value="">Let Writ choose</option>
              <StepOptions steps={steps} />
            </select>
          </label>
        )}
        {run.endedAt && (
          <label className="field">
            Agent
            <input
              placeholder="The same"
              onChange={({ target }) => setRequest({ ...request, agent: target.value || undefined })}
            />
          </label>
        )}
      </div>
      <Problem error={error} />
      <div className="row">
        <button type="button" className="primary" disabled={isSending || !request.prompt.trim()} onClick={go}>
          {run.endedAt ? 'Start a new run on this result' : 'Queue its next turn'}
        </button>
      </div>
    </>
  );
}
