import type { Approvers } from '@writ/charter';
import { digest, WritError } from '@writ/kernel';
import type { Action, Judged } from '../model/action.ts';
import { describeAction } from '../model/action.ts';
import type { Run, RunContext } from '../model/context.ts';
import { Waiting } from '../model/context.ts';
import type { Answer } from '../model/events.ts';
import { answersTo, countsFor, tally } from '../model/state/answers.ts';
import { answerFromPlans } from './plan-approval.ts';
import { lookAgain } from './stale.ts';

const HAS_CHANGED = 'What it would replace has changed since it first asked.';

/** Who allowed what policy asks about. Until somebody has, the step waits. */
export async function approverOf(
  run: Run,
  action: Judged & Pick<Action, 'node' | 'approval' | 'pinned' | 'unplanned'>,
): Promise<string> {
  const { record, what = describeAction(record) } = action;
  const { boundTo, show } = (await action.approval?.(action.pinned)) ?? { boundTo: record };
  // Sealed first, since the hash of a short secret would give it away.
  const first = digest(run.credentials.secrets.seal(boundTo));
  const { write, bound = first } = await lookAgain(run, first, show);
  const { approvers } = action.verdict;
  if (!action.unplanned) answerFromPlans(run, { ...action, boundTo, step: action.node.path, digest: bound });
  const approvedBy = approvalOf(run, { what, digest: bound, approvers });
  if (approvedBy !== undefined) return approvedBy;
  await run.checkYes?.();
  if (run.yesBy !== undefined && !approvers) return `${run.yesBy} (--yes)`;
  throw new Waiting({
    reason: 'approval',
    message: bound === first ? messageOf(action) : `${messageOf(action)}\n${HAS_CHANGED}`,
    digest: bound,
    approvers,
    write: write ?? (await show?.()),
  });
}

type Question = {
  readonly what: string;
  readonly digest: string;
  readonly approvers: readonly Approvers[] | undefined;
};

/** The names of those who approved, once there are enough of them. It throws if somebody rejected. */
export function approvalOf(
  { state, approving = [] }: RunContext,
  { what, digest, approvers }: Question,
): string | undefined {
  const answers = answersTo(state, digest);
  const refusal = answers.find(({ kind }) => kind !== 'approve');
  if (refusal) throw rejection(what, refusal);
  const given = [...answers, ...approving].filter((person) => countsFor(state, approvers, person));
  const isMet = given.length > 0 && tally(state, approvers ?? [], given).every(({ missing }) => missing === 0);
  return isMet ? [...new Set(given.map(({ by }) => by))].join(', ') : undefined;
}

function rejection(what: string, { by, note }: Answer): WritError {
  return new WritError('rejected', `${by} rejected ${what}${note ? `: ${note}` : ''}`);
}

/** Policy's reason starts with the action. A rule's goes on with the resource, and a default's does not. */
function messageOf({ record, verdict: { reason } }: Judged): string {
  const subject = describeAction(record);
  return reason.startsWith(subject) ? reason : `${subject}${reason.slice(record.action.length)}`;
}
