import { findProject } from '@writ/charter';
import { mayAnswer } from '@writ/charter/internal';
import { GUARD_ENTRY, type Store } from '@writ/engine-api';
import type { GuardAction } from '@writ/runtime';
import { withStore } from '../disk/store.ts';
import type { Options } from '../model/options.ts';
import { type Scope, usedBy } from './grants.ts';
import { type History, readHistory } from './journal.ts';

/** One call that was asked about, denied, saved or sent to a platform. */
export interface Entry {
  readonly id: string;
  /** ISO 8601. */
  readonly at: string;
  readonly project: string;
  readonly agent: string;
  readonly session?: string | undefined;
  readonly call: string;
  readonly decision: GuardAction['decision'];
  readonly actions: readonly Omit<GuardAction, 'binds'>[];
  /** What was saved first, in words. */
  readonly saved?: string | undefined;
  readonly undone: boolean;
  /** On an `ask`: what became of the question. */
  readonly answer?: 'waiting' | 'approved' | 'used' | 'rejected' | 'at the prompt' | undefined;
  readonly scope?: Scope | undefined;
  readonly approvedBy?: string | undefined;
  /** Writ did not perform the call, so this is only what the agent said. */
  readonly outcome?: { readonly label: 'reported'; readonly value: 'ran' | 'failed' } | undefined;
}

export type LogRequest = { readonly limit?: number | undefined /** Of every project. */; readonly all?: boolean };

export function log(options: Options, { limit = 30, all }: LogRequest): Promise<{ entries: Entry[] }> {
  return withStore(options, async (store) => {
    const project = all ? undefined : findProject(options.cwd).project;
    const rows = await store.runs({ capability: GUARD_ENTRY, project, limit });
    return { entries: await Promise.all(rows.map(({ id }) => entryOf(store, id))) };
  });
}

export async function entryOf(store: Store, id: string): Promise<Entry> {
  const history = await readHistory(store, id);
  const { at, project, agent, session, call, decision, actions, saved, approvedBy } = history.judged;
  const reported = history.later.findLast((event) => event.type === 'guard.reported');
  return {
    ...{ id, at: new Date(at).toISOString(), project, agent, session, call, decision, saved },
    actions: actions.map(({ binds, ...action }) => action),
    undone: history.later.some((event) => event.type === 'guard.undone' && event.left === 0),
    answer: decision === 'ask' ? await answerOf(store, history) : undefined,
    scope: history.later.findLast((event) => event.type === 'guard.approved')?.scope,
    approvedBy: approvedBy ?? (approvalsIn(history).join(', ') || undefined),
    outcome: reported && { label: 'reported', value: reported.outcome },
  };
}

async function answerOf(store: Store, history: History): Promise<Entry['answer']> {
  const has = (type: string) => history.later.some((event) => event.type === type);
  if (has('guard.rejected')) return 'rejected';
  if (missingIn(history) > 0) return has('guard.reported') ? 'at the prompt' : 'waiting';
  const isSingle = history.later.findLast((event) => event.type === 'guard.approved')?.scope === 'once';
  return isSingle && (await usedBy(store, history.judged.run)) ? 'used' : 'approved';
}

export function approvalsIn({ later }: History): string[] {
  return [...new Set(later.flatMap((event) => (event.type === 'guard.approved' ? event.by : [])))];
}

/** How many more people must approve. */
export function missingIn(history: History): number {
  const { actions, by: starter } = history.judged;
  const people = approvalsIn(history);
  const short = actions
    .flatMap(({ approvers = [] }) => approvers)
    .map((wanted) => wanted.count - people.filter((by) => mayAnswer({ by }, wanted, starter)).length);
  return Math.max(people.length > 0 ? 0 : 1, ...short);
}
