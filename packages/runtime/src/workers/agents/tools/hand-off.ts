import { requireBudget } from '../../../budget/limits.ts';
import type { Step } from '../../../model/context.ts';
import type { Place } from '../../../model/place.ts';
import { findAgent, requireFeatures, rosterOf } from '../../../registry/agents.ts';
import { modelFamilies, modelFor } from '../../../registry/models.ts';
import { featuresOf, type Task } from '../task.ts';
import { launch } from '../turn/launch.ts';
import { governTurn } from '../turn/permit.ts';

/** The turn of an agent that has tools. */
export interface Offer {
  readonly step: Step;
  readonly task: Task;
  readonly place: Place;
  readonly turn: number;
  /** Aborted when the turn is over. */
  readonly signal: AbortSignal;
}

/** Has another agent take one turn in the same tree, with the same access and budget, and no tools. */
export async function handOff({ step, task, place, signal }: Offer, to: string, prompt: string) {
  const { parts, charter } = step.run;
  const { access, budget } = task;
  requireBudget(step);
  const agent = requireFeatures(findAgent(rosterOf(charter, parts.agents), to), featuresOf({ access }));
  const families = modelFamilies(charter, parts.agents);
  // The tier was chosen for the step's own agent, so a helper that lacks it runs its default.
  const tier = task.tier && families.find(({ name }) => name === agent.family)?.[task.tier] ? task.tier : undefined;
  const { model } = modelFor(agent, families, { tier });
  const reply = await governTurn(step, { agent: to, access }, () =>
    launch(step, { agent, place, access, budget, signal, prompt, model: model ?? undefined }),
  );
  return { agent: to, model: reply.model ?? model, text: reply.text };
}
