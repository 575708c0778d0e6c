import type { ErrorData, RunView, WaitView } from '@writ/sdk';
import { use, useState, useTransition } from 'react';
import { address, post } from '../api/request.ts';
import { MeContext } from '../api/session.ts';
import { Changes } from '../parts/diff.tsx';
import { Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Params, Value, visible } from '../parts/text.tsx';

type Choice = { title: string; call: string; body?: object; style?: string };

const KINDS: Record<WaitView['reason'], { title: string; choices: readonly Choice[] }> = {
  approval: {
    title: 'Needs approval',
    choices: [
      { title: 'Approve', call: 'approve', style: 'primary' },
      { title: 'Reject', call: 'reject' },
    ],
  },
  in_doubt: {
    title: 'In doubt',
    choices: [
      { title: 'It took effect', call: 'resolve', body: { as: 'done' } },
      { title: 'It did not: try again', call: 'resolve', body: { as: 'retry' } },
      { title: 'It did not: fail the step', call: 'resolve', body: { as: 'fail' } },
    ],
  },
  budget: { title: 'Out of budget', choices: [] },
  host: { title: 'Waiting for its host', choices: [] },
  question: { title: 'Has a question', choices: [] },
  lock: { title: 'Waiting for its turn', choices: [] },
  timer: { title: 'Waiting', choices: [] },
};

const MOST_SHOWN = 20;

/** What a run waits for, those that need a person first. */
export function Waits({ run, onAnswer }: { run: RunView; onAnswer(): void }) {
  const waits = run.waiting.toSorted((a, b) => KINDS[b.reason].choices.length - KINDS[a.reason].choices.length);
  return (
    <>
      {waits.slice(0, MOST_SHOWN).map((wait) => (
        <Wait key={`${wait.step} ${wait.digest}`} run={run.id} wait={wait} onAnswer={onAnswer} />
      ))}
      {waits.length > MOST_SHOWN && <p className="quiet">{waits.length - MOST_SHOWN} more steps are waiting.</p>}
    </>
  );
}

function Wait({ run, wait, onAnswer }: { run: string; wait: WaitView; onAnswer(): void }) {
  const { step, digest, write, envelope, until } = wait;
  const { title, choices } = KINDS[wait.reason];
  const me = use(MeContext);
  const [note, setNote] = useState('');
  const [error, setError] = useState<ErrorData>();
  const [isSending, startSending] = useTransition();
  const answer = ({ call, body }: Choice) =>
    startSending(async () => {
      // The digest ties the answer to what is on the screen.
      const reply = await post(address(['runs', run, call]), {
        step,
        ...(body ?? { digest, note: note || undefined }),
      });
      setError(reply.data ? undefined : (reply.error ?? undefined));
      onAnswer();
    });

  return (
    <article className="card wait stack" aria-label={`${title}: step ${step}`}>
      <div className="row">
        <strong>{title}</strong>
        <span className="quiet">
          step <code>{step}</code>
        </span>
        {until && <span className="quiet end">until {new Date(until).toLocaleString()}</span>}
      </div>
      <p>{visible(wait.message)}</p>
      {write && (
        <>
          <div className="row">
            <code className="action">{write.action}</code>
            <Badge>{write.effect}</Badge>
            <Badge>{write.transport}</Badge>
            <span className="quiet">
              {visible(
                [
                  write.resources?.join(', ') ?? write.resource,
                  write.endpoint,
                  write.actor === 'agent' && 'asked by an agent',
                ]
                  .filter(Boolean)
                  .join(' · '),
              )}
            </span>
          </div>
          <Params of={toShow(write)} />
          <Changes of={write.changes} />
        </>
      )}
      {envelope && <Value label="Prompt" value={envelope} />}
      <Problem error={error} />
      {choices.length > 0 && !me.may.approve && <p className="quiet small">Only an approver can answer this.</p>}
      {choices.length > 0 && me.may.approve && (
        <div className="row">
          {choices.map((choice) => (
            <button
              key={choice.title}
              type="button"
              className={choice.style}
              disabled={isSending}
              onClick={() => answer(choice)}
            >
              {choice.title}
            </button>
          ))}
          {wait.reason === 'approval' && (
            <input
              className="grow"
              aria-label="Note"
              placeholder="A note for the record"
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          )}
        </div>
      )}
    </article>
  );
}

/** A new text is shown once, as its diff. */
function toShow({ params, pinned, changes = [] }: NonNullable<WaitView['write']>) {
  const rest = Object.entries(params).filter(
    ([, value]) => !changes.some(({ after }) => after !== null && after === value),
  );
  return { ...Object.fromEntries(rest), ...pinned };
}
