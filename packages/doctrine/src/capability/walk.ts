import type { Step } from './model.ts';

/** A step and all that it holds, handlers included, in the order in which they are written. */
export function stepsWithin(step: Step): Step[] {
  const inner = [step.kind === 'steps' ? step.steps : [], step.onFailure ?? [], step.finally ?? []];
  return [step, ...inner.flat().flatMap(stepsWithin)];
}
