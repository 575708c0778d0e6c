import { hasCode, type Json } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import { knownLater } from '../model/state/later.ts';
import { isInWorktree, targetOf } from '../placement/target.ts';
import type { Planner } from './kind.ts';

function repositoryOf(step: Step): string {
  const { repo } = targetOf(step);
  return JSON.stringify([repo?.url, repo?.ref]);
}

/** Whether a trial may perform this step: it works in a worktree, and that holds what it would hold in a run. */
export function isTriable(step: Step, { untried }: Planner): boolean {
  return step.run.parts.throwaway === 'trial' && isInWorktree(step) && !untried.has(repositoryOf(step));
}

/** A step that would have changed files was not performed, so a trial can say nothing of the later ones there. */
export function noteUntried(step: Step, { untried }: Planner): void {
  if (step.run.parts.throwaway === 'trial' && isInWorktree(step)) untried.add(repositoryOf(step));
}

export function isUntried(step: Step, { untried }: Planner): boolean {
  return untried.size > 0 && isInWorktree(step) && untried.has(repositoryOf(step));
}

/** Performs a step of a trial. If one of its actions may not be tried, it is left as planned. */
export async function tryOut(step: Step, planner: Planner, work: () => Json | Promise<Json>): Promise<Json> {
  const mark = (state: 'tried' | 'planned') =>
    planner.findings.set(step.node, { ...planner.findings.get(step.node), state });
  mark('tried');
  try {
    return await work();
  } catch (error) {
    if (!hasCode(error, 'known_later')) throw error;
    mark('planned');
    noteUntried(step, planner);
    throw knownLater();
  }
}
