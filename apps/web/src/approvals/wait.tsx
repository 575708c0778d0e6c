import type { RunView, WaitView } from '@writ/sdk';
import { type ComponentType, use } from 'react';
import { MeContext } from '../api/session.ts';
import { When } from '../parts/format.tsx';
import { forThePage } from '../parts/hints.ts';
import { Link, runHref } from '../parts/navigation.tsx';
import { Part, Value, visible } from '../parts/text.tsx';
import { Answers, Approvers } from './answers.tsx';
import { ApprovalForm, BudgetForm, DoubtForm, type FormProps, ReplyForm } from './forms.tsx';
import { Landed, Write } from './write.tsx';

const KINDS: Partial<Record<WaitView['reason'], { title: string; Form: ComponentType<FormProps> }>> = {
  approval: { title: 'Needs approval', Form: ApprovalForm },
  in_doubt: { title: 'In doubt', Form: DoubtForm },
  budget: { title: 'Out of budget', Form: BudgetForm },
  host: { title: 'Waiting for its host', Form: ReplyForm },
  question: { title: 'Has a question', Form: ReplyForm },
};

type Props = { run: RunView; wait: WaitView; isGone: boolean; onAnswer(): void };

/** What it says of an answer comes from the run's record, never from the button that was pressed. */
export function WaitCard({ run, wait, isGone, onAnswer }: Props) {
  const { step, stepName, reason, digest, write, envelope, landed, until } = wait;
  const { may } = use(MeContext);
  const kind = KINDS[reason];
  if (!kind) return null;
  const all = run.answers?.filter((answer) => answer.step === step && answer.reason === reason) ?? [];
  const own = all.filter((answer) => answer.digest === digest);
  const asksAgain = isGone && run.waiting.some((other) => other.step === step && other.reason === reason);
  // A rejection closes its card, so one on an open card is from before the run was resumed.
  const earlier = isGone ? [] : all.filter((answer) => answer.digest !== digest || answer.kind === 'reject');
  const lastMessage =
    !isGone && reason === 'question' && run.steps.find(({ path }) => path === step)?.agent?.lastMessage;
  const mayAnswer = reason === 'approval' || reason === 'in_doubt' ? may.approve : may.run;
  const title = isGone ? (own.length > 0 ? 'Answered' : 'No longer waits') : kind.title;

  return (
    <article className={`card stack ${isGone ? '' : 'wait'}`} aria-label={`${title}: step ${stepName ?? step}`}>
      <div className="row">
        <strong>{title}</strong>
        <Link className="quiet link" href={runHref(run.id, step)}>
          step <code>{visible(stepName ?? step)}</code>
        </Link>
        {until && (
          <span className="quiet end">
            until <When at={until} />
          </span>
        )}
      </div>
      <p>{visible(reason === 'budget' ? forThePage(wait.message) : wait.message)}</p>
      {write && <Write of={write} />}
      {landed && <Landed of={landed} />}
      {lastMessage && (
        <Part title="The agent's last message">
          <Value label="Last message" value={lastMessage} />
        </Part>
      )}
      {envelope && <Value label="Prompt" value={envelope.prompt ?? envelope} />}
      {envelope?.schema && (
        <Part title="The schema of its data">
          <Value label="Schema" value={envelope.schema} />
        </Part>
      )}
      {earlier.length > 0 && (
        <Part title="Earlier">
          <Answers of={earlier} />
        </Part>
      )}
      {!isGone && wait.approvers && <Approvers of={wait.approvers} />}
      {!isGone && mayAnswer && <kind.Form run={run.id} wait={wait} answered={own.length} onAnswer={onAnswer} />}
      {!isGone && !mayAnswer && (
        <p className="quiet small">
          {may.run || reason === 'approval' || reason === 'in_doubt' ? 'Only an approver' : 'Only an operator'} can
          answer this.
        </p>
      )}
      {isGone && (
        <div className="outcome" role="status">
          <Answers of={own} />
          {own.at(-1)?.wentAhead && <strong>It went ahead.</strong>}
          {asksAgain && <strong>The step has come to ask again, below.</strong>}
          {own.length === 0 && !asksAgain && <span>The run is {run.status}.</span>}
        </div>
      )}
    </article>
  );
}
