import { runBranch } from '@writ/engine-api';
import { isObject, WritError } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import type { SimulatedCall, Simulation, StandIn } from '../model/simulation.ts';
import { shownPath } from '../model/state/paths.ts';
import { hasLanes, topologyOf } from '../model/topology.ts';
import { preflight } from '../session/preflight.ts';
import type { SessionOptions } from '../session/session.ts';
import type { NewRun } from '../session/start.ts';
import { outline } from '../view/outline.ts';
import type { Simulator } from '../workers/kind.ts';
import { workersFrom } from '../workers/table.ts';
import type { SimulatedClock } from './clock.ts';
import { simulatedClock } from './clock.ts';
import { offline } from './offline.ts';
import { previewSession } from './rehearse.ts';

/** They are fixed, so that a test can name what follows from them. */
const RUN_ID = 'test';
const START = Date.UTC(2000, 0);

/** Runs a plan on the real scheduler and policy, with a stand-in for all that steps would do. Nothing is stored. */
export async function simulateRun(
  real: Parts,
  request: NewRun,
  options: SessionOptions & { readonly standIn: StandIn; readonly at?: number | undefined },
): Promise<Simulation> {
  const clock = simulatedClock(options.at ?? START);
  const { parts, charter } = offline(real, request.charter, clock);
  const { plan } = request;
  const branch = hasLanes(topologyOf(plan)) ? runBranch(RUN_ID) : 'main';
  const fixed = { ...request, charter, id: RUN_ID, branch };
  const { run, go } = await previewSession(parts, fixed, options);
  const { state } = run;

  const calls: SimulatedCall[] = [];
  const standIn: StandIn = (call) => {
    calls.push(call);
    return options.standIn(call);
  };
  const simulator = simulatorOf(standIn, clock);
  const workers = workersFrom((kind, work, step) => (kind.simulate ?? kind.work)(work, step, simulator));
  const refusal = await preflight(run, { offline: true });
  if (refusal) run.record({ type: 'run.ended', status: 'failed', error: refusal.error });
  else await go(workers);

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

function simulatorOf(standIn: StandIn, { sleep, hold }: SimulatedClock): Simulator {
  const ask: Simulator['ask'] = async (step, call, usual) => {
    const result = standIn({ step: shownPath(step.node.path), ...call });
    if (!result) return usual;
    if (result.takesMs) await sleep(result.takesMs, AbortSignal.any([step.cancel, step.deadline]));
    const { output = null, error } = result;
    const whole = usual && (output === null || isObject(output)) ? { ...usual, ...output } : output;
    if (!error) return whole;
    throw new WritError(error.code, error.message, {
      status: error.status,
      output: isObject(whole) ? whole : undefined,
    });
  };
  return { ask, hold };
}
