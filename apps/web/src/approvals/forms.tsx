import type { ErrorData, Json, WaitView } from '@writ/sdk';
import { useState } from 'react';
import { address } from '../api/request.ts';
import { useCall } from '../api/use-call.ts';
import { parseTyped } from '../parts/json.ts';
import { Problem } from '../parts/notice.tsx';
import { SteadyButton } from '../parts/steady.tsx';

/** `answered` counts the answers that the wait has on record. */
export type FormProps = {
  run: string;
  wait: Pick<WaitView, 'step' | 'digest' | 'envelope'>;
  answered: number;
  onAnswer(): void;
};

/** Every answer carries the digest of what is on the screen. Once one is taken, the form rests until the record shows it. */
function useAnswer(call: string, { run, wait: { step, digest }, answered, onAnswer }: FormProps) {
  const { send, error, isSending } = useCall(address(['runs', run, call]));
  const [takenAt, setTakenAt] = useState<number>();
  const answer = (body: object) =>
    send({ step, digest, ...body }, ({ data }) => {
      if (data) setTakenAt(answered);
      onAnswer();
    });
  return { answer, error, isBusy: isSending || takenAt === answered };
}

export function ApprovalForm(props: FormProps) {
  const [note, setNote] = useState('');
  const [approval, rejection] = [useAnswer('approve', props), useAnswer('reject', props)];
  const disabled = approval.isBusy || rejection.isBusy;
  const body = { note: note || undefined };
  return (
    <>
      <div className="row">
        <SteadyButton className="primary" disabled={disabled} onClick={() => approval.answer(body)}>
          Approve
        </SteadyButton>
        <SteadyButton disabled={disabled} onClick={() => rejection.answer(body)}>
          Reject
        </SteadyButton>
        <input
          className="grow"
          aria-label="Note"
          placeholder="A note for the record"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      </div>
      <Problem error={rejection.error ?? approval.error} />
    </>
  );
}

export function DoubtForm(props: FormProps) {
  const [isDone, setDone] = useState(false);
  const { answer, error, isBusy } = useAnswer('resolve', props);
  if (isDone) return <OutputForm {...props} onBack={() => setDone(false)} />;
  return (
    <>
      <div className="row">
        <SteadyButton disabled={isBusy} onClick={() => setDone(true)}>
          It took effect
        </SteadyButton>
        <SteadyButton disabled={isBusy} onClick={() => answer({ as: 'retry' })}>
          It did not: try again
        </SteadyButton>
        <SteadyButton disabled={isBusy} onClick={() => answer({ as: 'fail' })}>
          It did not: fail the step
        </SteadyButton>
      </div>
      <Problem error={error} />
    </>
  );
}

/** With `onBack` the step is still in doubt, and can be settled without an output. */
export function OutputForm({ onBack, ...props }: FormProps & { onBack?(): void }) {
  const output = useJsonField('Output', 'What the write returned, as JSON. Later steps read it.');
  const { answer, error, isBusy } = useAnswer('resolve', props);
  return (
    <>
      {output.field}
      <div className="row">
        <SteadyButton
          className="primary"
          disabled={isBusy || output.isEmpty}
          onClick={() => output.read((value) => answer({ as: 'done', output: value }))}
        >
          Go on with this output
        </SteadyButton>
        {onBack && (
          <>
            <SteadyButton disabled={isBusy || !output.isEmpty} onClick={() => answer({ as: 'done' })}>
              Go on without one
            </SteadyButton>
            <button type="button" className="plain" onClick={onBack}>
              Back
            </button>
          </>
        )}
      </div>
      <Problem error={output.error ?? error} />
    </>
  );
}

/** For an agent's question, and for a `host` step. */
export function ReplyForm(props: FormProps) {
  const [text, setText] = useState('');
  const data = useJsonField('Data', 'JSON that fits the schema.');
  const { answer, error, isBusy } = useAnswer('respond', props);
  return (
    <>
      <label className="field">
        Answer
        <textarea rows={3} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {props.wait.envelope?.schema && data.field}
      <div className="row">
        <SteadyButton
          className="primary"
          disabled={isBusy || (!text.trim() && data.isEmpty)}
          onClick={() => data.read((value) => answer({ text, data: value }))}
        >
          Send the answer
        </SteadyButton>
      </div>
      <Problem error={data.error ?? error} />
    </>
  );
}

const MEASURES = { usd: 'Dollars', tokens: 'Tokens', duration: 'Time, such as 1h' };

export function BudgetForm({ run, onAnswer }: FormProps) {
  const [totals, setTotals] = useState<Record<string, string>>({});
  const { send, error, isSending } = useCall(address(['runs', run, 'resume']));
  const given = Object.entries(totals).filter(([, text]) => text !== '');
  const budget = Object.fromEntries(given.map(([name, text]) => [name, name === 'duration' ? text : Number(text)]));
  return (
    <>
      <fieldset className="filters" aria-label="New totals for the run">
        {Object.entries(MEASURES).map(([name, label]) => (
          <label key={name} className="field">
            {label}
            <input
              type={name === 'duration' ? 'text' : 'number'}
              onChange={({ target }) => setTotals({ ...totals, [name]: target.value })}
            />
          </label>
        ))}
      </fieldset>
      <div className="row">
        <SteadyButton
          className="primary"
          disabled={isSending || given.length === 0}
          onClick={() => send({ budget }, onAnswer)}
        >
          Raise the budget
        </SteadyButton>
        <span className="quiet small">Each is a new total for the run. An empty one stays as it is.</span>
      </div>
      <Problem error={error} />
    </>
  );
}

function useJsonField(label: string, hint: string) {
  const [text, setText] = useState('');
  const [error, setError] = useState<ErrorData>();
  const isEmpty = text.trim() === '';
  function read(then: (value: Json | undefined) => void) {
    try {
      setError(undefined);
      then(isEmpty ? undefined : parseTyped(text));
    } catch (fault) {
      setError({ code: 'invalid', message: `${label} is not JSON: ${(fault as Error).message}` });
    }
  }
  const field = (
    <label className="field">
      {label}
      <textarea rows={3} spellCheck={false} value={text} onChange={({ target }) => setText(target.value)} />
      <span className="quiet small">{hint}</span>
    </label>
  );
  return { field, read, error, isEmpty };
}
