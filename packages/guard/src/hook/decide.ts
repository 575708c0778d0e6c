import type { Store } from '@writ/engine-api';
import { newId } from '@writ/kernel';
import type { GuardEvent } from '@writ/runtime';
import type { Question } from '../agents/message.ts';
import { answerText } from '../agents/protocol.ts';
import { withLazyStore, withStore } from '../disk/store.ts';
import { withBindings } from '../judge/bindings.ts';
import { judgeCall } from '../judge/call.ts';
import { type Context, contextOf } from '../judge/context.ts';
import { shownAction } from '../judge/finding.ts';
import { describeCall } from '../model/call.ts';
import type { Options } from '../model/options.ts';
import { useGrants } from '../record/grants.ts';
import { addEvent, ID_PREFIX } from '../record/journal.ts';
import { save } from '../saved/save.ts';
import { within } from './deadline.ts';
import { markPending } from './pending.ts';
import { explain } from './reasons.ts';

const STORE_MS = 5_000;
/** More of a line than this is not recorded. */
const LONGEST_CALL = 10_000;

/** Judges a call in full, saves what it would discard, and records it before it can run. */
export async function decide(question: Question, options: Options): Promise<string> {
  const context = await contextOf({ ...options, cwd: question.startedIn });
  return withLazyStore(context, (store) => answer(context, question, store));
}

async function answer(context: Context, question: Question, store: () => Promise<Store>): Promise<string> {
  const { agent, call, session, directory } = question;
  const judged = await judgeCall(context, call, directory);
  const notable = judged.findings.filter(({ decision, recorded }) => recorded || decision !== 'pass');
  if (notable.length === 0 && judged.work.length === 0) return '';

  const id = ID_PREFIX + newId();
  const text = describeCall(call);
  const isAsked = judged.decision === 'ask';
  const actions = context.mask(isAsked ? await withBindings(context, judged.findings, text) : notable.map(shownAction));
  const asks = actions.filter(({ decision }) => decision === 'ask');
  const inTime = <T>(work: Promise<T>) => within(STORE_MS, "waiting for Writ's store", work);
  const useApprovals = async () => useGrants(await store(), asks, { id, session });
  const approvedBy = isAsked ? await inTime(useApprovals()) : undefined;
  const decision = approvedBy ? 'pass' : judged.decision;
  const prompts = decision === 'ask' && question.asksItsUser && asks.every(({ approvers }) => !approvers);
  const mayRun = decision === 'pass' || prompts;

  const event: GuardEvent = {
    type: 'guard.judged',
    run: id,
    project: context.charter.project,
    cwd: directory,
    agent,
    session,
    by: context.user,
    call: context.mask(text).slice(0, LONGEST_CALL),
    decision,
    actions,
    saved: mayRun ? await save(context, id, judged.work) : undefined,
    approvedBy,
  };
  try {
    await inTime(store().then((opened) => addEvent(opened, id, event)));
  } catch (error) {
    if (decision !== 'deny') throw error;
    return answerText('deny', `${explain(event, false)}\nThis could not be recorded: ${(error as Error).message}`);
  }
  if (mayRun) markPending(context.env, question.callId, id);
  return decision === 'pass' ? '' : answerText(prompts ? 'ask' : 'deny', explain(event, prompts));
}

export function report(id: string, outcome: 'ran' | 'failed', options: Options): Promise<void> {
  const add = withStore(options, (store) => addEvent(store, id, { type: 'guard.reported', outcome }));
  return within(STORE_MS, "waiting for Writ's store", add);
}
