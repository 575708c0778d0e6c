import { randomUUID } from 'node:crypto';
import type { ToolResult } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { RunView, WaitView } from '@writ/runtime';
import type { Envelope } from '../api/replies.ts';
import { outcomeOf } from '../runs/lookup.ts';
import { attend } from './follow.ts';
import { describePlan } from './plan-text.ts';
import type { Context } from './tool.ts';

/** A longer plan is read in a terminal. */
const MOST_CHARACTERS = 12_000;
/** A client gives up on a call that asks too often. */
const MOST_IN_ONE_CALL = 4;

type Asked = { readonly run: string; readonly digest: string; readonly round: number };
type Outcome = Pick<ToolResult, 'question'> & { readonly reply: Envelope<unknown> };

/** Has the client ask its user about a run that waits for approval. The model has no part in the answer. */
export function createConsent() {
  const open = new Map<string, Asked>();
  const shown = new Set<string>();

  async function withQuestion(reply: Envelope<unknown>, { writ, canAsk }: Context, round: number): Promise<Outcome> {
    const { id: run, status } = (reply.data ?? {}) as Partial<RunView>;
    if (!canAsk || !run || status !== 'waiting' || round > MOST_IN_ONE_CALL) return { reply };
    const view = (await writ.show({ run })).data;
    if (!view?.ahead || view.actor !== 'agent' || view.waiting.some(namesApprovers)) return { reply };
    const { digest } = view.ahead;
    const message = describePlan(view);
    if (shown.has(run + digest) || message.length > MOST_CHARACTERS) return { reply };
    const id = randomUUID();
    shown.add(run + digest);
    open.set(id, { run, digest, round });
    return { reply, question: { id, message, label: 'Approve all of this' } };
  }

  /** `call` is the tool's own work. It is not done again when the call comes back with an answer. */
  return async (context: Context, call: () => Promise<Envelope<unknown>>): Promise<Outcome> => {
    const { answer, writ } = context;
    if (!answer) return withQuestion(await call(), context, 1);
    const asked = open.get(answer.id);
    if (!asked)
      throw new WritError('conflict', 'that question is no longer open', { hint: 'Look at the run with show.' });
    open.delete(answer.id);
    const { run, digest, round } = asked;
    if (answer.agreed) {
      const request = { run, digest, plan: true, actor: 'person' } as const;
      return withQuestion(
        await attend(context, undefined, (options) => writ.approve(request, options)),
        context,
        round + 1,
      );
    }
    const view = await writ.show({ run });
    return { reply: view.ok ? outcomeOf(view.data) : view };
  };
}

const namesApprovers = ({ approvers = [] }: WaitView) =>
  approvers.some(({ from, count, selfApprove }) => from || count > 1 || !selfApprove);
