import type { Approvers } from '@writ/charter';
import { mayAnswer } from '@writ/charter/internal';
import type { Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { userOf } from '@writ/kernel/internal';
import type { GuardEvent } from '@writ/runtime';
import { withStore } from '../disk/store.ts';
import type { Options } from '../model/options.ts';
import { approvalsIn, type Entry, entryOf, missingIn } from './entries.ts';
import { grant, revoke, type Scope, usedBy } from './grants.ts';
import { findEntry, type History, holding, readHistory } from './journal.ts';

export type Answer = { readonly id: string; readonly note?: string | undefined };

/** Variables that Claude Code and Codex set in their shells. */
const AGENT_SHELL = ['CLAUDECODE', 'CODEX_THREAD_ID'];

export function approve(
  options: Options,
  { id, note, scope = 'once' }: Answer & { readonly scope?: Scope },
): Promise<Entry> {
  return answer(options, id, async (store, history, by, add) => {
    const { judged, later } = history;
    const refuse = (why: string, hint: string) => new WritError('conflict', `${judged.run} ${why}`, { hint });
    const again = 'If the agent makes the call again, it gets a new id.';
    if (later.some(({ type }) => type === 'guard.rejected')) throw refuse('was rejected', again);
    const hasRun = later.some(({ type }) => type === 'guard.reported') || (await usedBy(store, judged.run));
    if (scope === 'once' && hasRun) throw refuse('was approved before, and the call went ahead', again);
    checkScope(history, scope);
    const event = { type: 'guard.approved', by, scope, note } as const;
    await add(event);
    const now = { judged, later: [...later, { ...event, at: Date.now() }] };
    if (missingIn(now) === 0) await grant(store, judged, scope, approvalsIn(now).join(', '));
  });
}

/** It also takes back an approval that is unused or lasting. */
export function reject(options: Options, { id, note }: Answer): Promise<Entry> {
  return answer(options, id, async (store, { judged }, by, add) => {
    await revoke(store, judged);
    await add({ type: 'guard.rejected', by, note });
  });
}

type Work = (store: Store, history: History, by: string, add: (event: GuardEvent) => Promise<void>) => Promise<void>;

async function answer(options: Options, given: string, work: Work): Promise<Entry> {
  if (AGENT_SHELL.some((name) => options.env[name])) {
    throw new WritError('denied', "an agent's shell cannot answer the guard", {
      hint: 'Run this in a terminal of your own.',
    });
  }
  return withStore(options, async (store) => {
    const id = await findEntry(store, given);
    await holding(store, id, false, async (add) => {
      const history = await readHistory(store, id);
      const by = userOf(options.env);
      checkAnswerer(history, by);
      await work(store, history, by, add);
    });
    return entryOf(store, id);
  });
}

function checkAnswerer({ judged }: History, by: string): void {
  const { run: id, decision, actions } = judged;
  if (decision === 'pass') throw new WritError('conflict', `${id} passed, and waits for no answer`);
  if (decision === 'deny') {
    const reason = actions.find((action) => action.decision === 'deny')?.reason;
    throw new WritError('denied', `${id} was denied, which no approval changes: ${reason}`, {
      hint: 'If you want it done, run the command yourself.',
    });
  }
  const wanted = actions.flatMap(({ approvers = [] }): readonly Approvers[] => approvers);
  if (wanted.length === 0 || wanted.some((each) => mayAnswer({ by }, each, judged.by))) return;
  const from = [...new Set(wanted.flatMap((each) => each.from ?? []))].join(', ') || 'somebody';
  const other = wanted.some(({ selfApprove }) => !selfApprove) ? `, other than ${judged.by}, who runs the agent` : '';
  throw new WritError('denied', `${by} may not answer ${id}`, {
    hint: `The rule wants an answer from ${from}${other}.`,
  });
}

function checkScope({ judged: { actions, session } }: History, scope: Scope): void {
  if (scope === 'once') return;
  const hint = `Approve it without --${scope}.`;
  const narrow = actions.find(({ decision, binds }) => decision === 'ask' && !binds?.wide);
  if (narrow) throw new WritError('invalid', `this must be approved each time: ${narrow.reason}`, { hint });
  if (scope === 'session' && !session) throw new WritError('invalid', 'the agent named no session', { hint });
}
