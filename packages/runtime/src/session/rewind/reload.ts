import { resolveInputs } from '@writ/doctrine';
import type { JsonObject } from '@writ/kernel';
import { toErrorData, WritError } from '@writ/kernel';
import { executionOf } from '../../contract/execution.ts';
import type { Run } from '../../model/context.ts';
import type { Reloaded } from '../../model/events.ts';
import type { Plan } from '../../model/plan.ts';
import { pin } from '../../model/stored/pinned.ts';
import { topologyOf } from '../../model/topology.ts';
import { learnFromPlan } from '../../secrets/plan.ts';
import { preflight } from '../preflight.ts';

/** What a run's first event would say of another plan. Throws if the run cannot follow that plan. */
export async function reloaded(run: Run, plan: Plan): Promise<Reloaded> {
  const { state, parts, charter, credentials } = run;
  const [before, after] = [topologyOf(state.plan), topologyOf(plan)];
  if (before !== after) {
    throw new WritError('invalid', `the run's topology is ${before}, and the capability's is now ${after}`, {
      hint: `Its work so far lies where the first has put it. State "topology: ${before}", or start a new run.`,
    });
  }
  const inputs = inputsFor(plan, state.start.inputs);
  const sources = await learnFromPlan(parts.providers, credentials.learned, plan, inputs);
  const replaced = {
    plan: pin(plan, charter).plan,
    inputs,
    execution: await executionOf(parts, charter, plan),
    secretSources: state.start.secretSources && [...state.start.secretSources, ...sources],
  };
  const refusal = await preflight({ ...run, state: { ...state, plan, start: { ...state.start, ...replaced } } });
  if (refusal) throw WritError.from(refusal.error);
  return replaced;
}

/** The run keeps the inputs that it has, and a new one takes its default. */
function inputsFor(plan: Plan, had: JsonObject): JsonObject {
  const kept = Object.entries(had).filter(([name]) => Object.hasOwn(plan.inputs, name));
  try {
    return resolveInputs(plan.inputs, Object.fromEntries(kept));
  } catch (error) {
    const hint = 'A run keeps its inputs. Give a new input a default, or start a new run.';
    throw WritError.from({ ...toErrorData(error), hint });
  }
}
