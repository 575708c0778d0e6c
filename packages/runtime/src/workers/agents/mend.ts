import type { Merging } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import type { Place } from '../../model/place.ts';
import { workspaceOf } from '../../placement/workspace.ts';
import { conflictsOf, failedGates } from '../../strategies/mending.ts';
import { conflictPrompt, gatePrompt } from './turn/prompts.ts';

/* The agent of `onConflict` cannot write to git's directory, so Writ begins the merge and commits it. */

/** Returns what the agent is to do, or null if the conflict has gone meanwhile. */
export async function beginMending(step: Step, place: Place): Promise<string | null> {
  const cause = step.node.parent?.children.turns.at(-2);
  const failed = cause ? failedGates(cause) : [];
  if (failed.length > 0) return gatePrompt(failed);
  const merge = await (await mergingIn(step, place)).begin(place.lane ?? '');
  if (!merge) return null;
  const marked = cause?.index === step.node.index ? conflictsOf(cause) : undefined;
  return conflictPrompt(marked ?? merge.conflicts, marked !== undefined);
}

export async function finishMending(step: Step, place: Place, agent: string): Promise<void> {
  const { run } = step;
  const message = `Merge primary into lane ${place.lane}\n\nIts conflicts were mended by ${agent}.\n\nWrit-Run: ${run.id}`;
  await (await mergingIn(step, place)).finish(place.lane ?? '', run.credentials.secrets.mask(message));
}

async function mergingIn({ run }: Step, { repo }: Place): Promise<Merging> {
  const { merging } = await workspaceOf(run, repo);
  if (merging) return merging;
  throw new WritError('invalid', 'this workspace cannot merge into a lane', { hint: 'Remove "onConflict".' });
}
