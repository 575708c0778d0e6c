import type { Compound, Journal } from '@writ/engine-api';
import type { ErrorData } from '@writ/kernel';
import type { Run, Workers } from '../model/context.ts';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import type { TrialDiff } from '../model/plan-view.ts';
import type { Node } from '../model/state/state.ts';
import { discardWorkspaces } from '../placement/workspace.ts';
import { preflight } from '../session/preflight.ts';
import type { SessionOptions } from '../session/session.ts';
import { type NewRun, newSession } from '../session/start.ts';
import { leavePlanned, type PlanFinding, type Planner } from '../workers/kind.ts';
import { workersFrom } from '../workers/table.ts';
import { isTriable, tryOut } from '../workers/trial.ts';
import { confineToWorktrees, diffsOf } from './trial.ts';

export interface Rehearsal {
  readonly run: Run;
  readonly findings: ReadonlyMap<Node, PlanFinding>;
  readonly diffs: readonly TrialDiff[] | undefined;
  readonly error: ErrorData | undefined;
}

const NO_JOURNAL: Journal = { predecessorDead: true, append: async () => {}, release: async () => {} };

/** A run that stores nothing, and so has nowhere to queue. */
export async function previewSession(parts: Parts, request: NewRun, options: SessionOptions) {
  const unlocked = { ...request, plan: withoutLocks(request.plan) };
  const { run, go } = await newSession(parts, unlocked, { ...options, journal: async () => NO_JOURNAL });
  const idle = { inbox: async () => [], beforeStop: async () => {}, lookAhead: undefined };
  return { run, go: (workers: Workers) => go(run.state.start, { ...idle, workers }) };
}

/** Runs a plan on the real scheduler, performing reads and only previewing writes. */
export async function rehearse(parts: Parts, request: NewRun, options: SessionOptions): Promise<Rehearsal> {
  const { run, go } = await previewSession(parts, request, options);
  const planner: Planner = { hasWrites: false, findings: new Map(), overlays: new Map(), untried: new Set() };
  if (parts.throwaway === 'trial') confineToWorktrees(run);
  const refusal = await preflight(run);
  const workers = workersFrom((kind, work, step) => {
    if (kind.triable && isTriable(step, planner)) return tryOut(step, planner, () => kind.work(work, step));
    return kind.plan ? kind.plan(work, step, planner) : leavePlanned(step, planner);
  });
  try {
    await go(workers);
    const diffs = parts.throwaway === 'trial' ? await diffsOf(run) : undefined;
    return { run, findings: planner.findings, diffs, error: refusal?.error ?? run.state.error };
  } finally {
    if (parts.throwaway) await discardWorkspaces(run);
  }
}

function withoutLocks(plan: Plan): Plan {
  const unlocked = <T extends { root: Compound }>(each: T): T => ({ ...each, root: { ...each.root, lock: undefined } });
  const called = Object.entries(plan.called).map(([key, callee]) => [key, unlocked(callee)]);
  return { ...unlocked(plan), called: Object.fromEntries(called) };
}
