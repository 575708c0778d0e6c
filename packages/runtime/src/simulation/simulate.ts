import { runBranch } from '@writ/engine-api';
import { withoutLocks } from '../compile/plan.ts';
import type { SessionOptions } from '../drive/session.ts';
import { type NewRun, newSession } from '../drive/start.ts';
import { preflight } from '../lifecycle/preflight.ts';
import type { Parts } from '../parts.ts';
import { hasLanes, topologyOf } from '../placement/topology.ts';
import { shownPath } from '../schedule/paths.ts';
import { outline } from '../view/outline.ts';
import { NO_JOURNAL } from '../view/rehearsal.ts';
import { simulatedClock } from './clock.ts';
import type { SimulatedCall, Simulation, StandIn } from './model.ts';
import { offline } from './offline.ts';
import { simulatedWorkers } from './workers.ts';

/** They are fixed, so that a test can name what follows from them. */
const RUN_ID = 'test';
const START = Date.UTC(2000, 0);

/** Runs a plan on the real scheduler and policy, with a stand-in for all that steps would do. Nothing is stored. */
export async function simulateRun(
  real: Parts,
  request: NewRun,
  options: SessionOptions & { readonly standIn: StandIn },
): Promise<Simulation> {
  const clock = simulatedClock(START);
  const { parts, charter } = offline(real, request.charter, clock);
  const plan = withoutLocks(request.plan);
  const branch = hasLanes(topologyOf(plan)) ? runBranch(RUN_ID) : 'main';
  const fixed = { ...request, plan, charter, id: RUN_ID, branch, by: 'test' };
  const { run, go } = await newSession(parts, fixed, { ...options, journal: async () => NO_JOURNAL });
  const { state } = run;

  const calls: SimulatedCall[] = [];
  const workers = simulatedWorkers((call) => {
    calls.push(call);
    return options.standIn(call);
  }, clock);
  const refusal = await preflight(run, { offline: true });
  if (refusal) run.record({ type: 'run.ended', status: 'failed', error: refusal.error });
  else await go(state.start, { workers, storesNothing: true, inbox: async () => [] });

  const rows = [...outline(plan, state.root, state.endedAt === undefined ? 'pending' : 'skipped')];
  const order = new Map(rows.map(({ path }, index) => [path, index]));
  const placeOf = ({ step }: SimulatedCall) => order.get(step) ?? rows.length;
  return {
    status: state.status,
    outputs: state.status === 'succeeded' ? (state.root?.output ?? null) : null,
    error: state.error ?? null,
    waiting: [...state.working].flatMap(({ path, wait }) =>
      wait ? { step: shownPath(path), message: wait.message } : [],
    ),
    steps: rows.map(({ path, status, node }) => ({
      path,
      status,
      output: node?.output ?? null,
      error: node?.error ?? null,
    })),
    calls: calls.toSorted((a, b) => placeOf(a) - placeOf(b)),
  };
}
