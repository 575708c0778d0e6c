import type { Budget, Usage } from '@writ/engine-api';
import { formatDuration, WritError } from '@writ/kernel';
import { type Step, Waiting } from '../model/context.ts';
import { runNoted } from '../model/notes.ts';
import { lineage, type RunState } from '../model/state/state.ts';
import { runUsage, tokensOf } from './spending.ts';

type Spent = Partial<Record<keyof Budget, number>>;

/** Less than a cent must not read as nothing. */
const dollars = (usd: number) => (usd < 0.01 ? String(Number(usd.toPrecision(2))) : usd.toFixed(2));

const MEASURES = {
  usd: { flag: 'usd', show: (usd: number) => `$${dollars(usd)}`, write: dollars },
  tokens: { flag: 'tokens', show: (tokens: number) => `${tokens} tokens`, write: String },
  durationMs: { flag: 'duration', show: formatDuration, write: formatDuration },
} as const;

/** The capability's budget, as `resume` has changed it. */
export function budgetOf(state: RunState): Budget {
  return { ...state.plan.budget, ...runNoted(state, 'budget') };
}

/** Makes a step wait if the run has used up its time. */
export function awaitTime(step: Step): void {
  const { state } = step.run;
  if (budgetOf(state).durationMs !== undefined) awaitRoom(step, { durationMs: state.activeMs });
}

/** Makes a step wait before a turn if the run has reached any part of its budget. */
export function awaitBudget(step: Step): void {
  awaitRoom(step, spentBy(step.run.state));
}

/** A hand-off cannot wait, since the agent that asked for it is at work. */
export function requireBudget({ run: { state } }: Step): void {
  const over = reached(budgetOf(state), spentBy(state));
  if (over) throw new WritError('budget_exceeded', `the run has used ${over.words}`);
}

/** The error of a step that has reached its own budget, if it has. */
export function overBudget(budget: Budget | undefined, spent: Spent): WritError | undefined {
  const over = budget && reached(budget, spent);
  return (
    over &&
    new WritError('budget_exceeded', `the step has used ${over.words}`, {
      hint: 'Raise its "budget", or give it less to do.',
    })
  );
}

export const spentOf = (usage: Usage): Spent => ({ usd: usage.usd ?? 0, tokens: tokensOf(usage) });

function spentBy(state: RunState): Spent {
  const usage = runUsage(state);
  return { ...(usage && spentOf(usage)), durationMs: state.activeMs };
}

/** `onFailure` and `finally` are never held back, or a run at its budget could not even be cancelled. */
function awaitRoom({ run, node }: Step, spent: Spent): void {
  const over = reached(budgetOf(run.state), spent);
  if (!over || lineage(node).some(({ parent, index }) => parent && index < 0)) return;
  const message = `the run has used ${over.words}. To go on: writ resume ${run.id} --budget ${over.raise}`;
  throw new Waiting({ reason: 'budget', message });
}

function reached(budget: Budget, spent: Spent): { words: string; raise: string } | undefined {
  for (const [key, { flag, show, write }] of Object.entries(MEASURES)) {
    const [limit, used] = [budget[key as keyof Budget], spent[key as keyof Budget]];
    if (limit === undefined || used === undefined || used < limit) continue;
    return { words: `${show(used)} of its budget of ${show(limit)}`, raise: `${flag}=${write(used * 2)}` };
  }
  return undefined;
}
