import type { Compound, Journal } from '@writ/engine-api';
import type { ErrorData } from '@writ/kernel';
import type { Run, Workers } from '../model/context.ts';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import type { Node } from '../model/state/state.ts';
import { preflight } from '../session/preflight.ts';
import type { SessionOptions } from '../session/session.ts';
import { type NewRun, newSession } from '../session/start.ts';
import { leavePlanned, type PlanFinding, type Planner } from '../workers/kind.ts';
import { workersFrom } from '../workers/table.ts';

export interface Rehearsal {
  readonly run: Run;
  readonly findings: ReadonlyMap<Node, PlanFinding>;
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
  const planner: Planner = { hasWrites: false, findings: new Map() };
  const refusal = await preflight(run);
  await go(
    workersFrom((kind, work, step) => (kind.plan ? kind.plan(work, step, planner) : leavePlanned(step, planner))),
  );
  return { run, findings: planner.findings, error: refusal?.error ?? run.state.error };
}

function withoutLocks(plan: Plan): Plan {
  const unlocked = <T extends { root: Compound }>(each: T): T => ({ ...each, root: { ...each.root, lock: undefined } });
  const called = Object.entries(plan.called).map(([key, callee]) => [key, unlocked(callee)]);
  return { ...unlocked(plan), called: Object.fromEntries(called) };
}
