import type { Step } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import { keepTree, keptTree } from './kept.ts';
import { targetOf } from './target.ts';
import { workspaceOf } from './workspace.ts';

/** Notes which step, if only one, has written to a clone's primary. */
export function noteWriter({ run, node }: Step, place: Place): void {
  if (place.tree.kind !== 'primary') return;
  const { soleWriter = node.key } = keptTree(run, place) ?? {};
  keepTree(run, place, {
    accounted: undefined,
    ...(place.repo && { soleWriter: soleWriter === node.key ? soleWriter : null }),
  });
}

/**
 * A step that was cut off is repeated on what it left, so a script that appends a line would append two. Where all
 * that a clone's primary holds is that step's, the folder goes, and is made again from its branch.
 */
export async function dropCutOffWork(step: Step): Promise<void> {
  const { run, node } = step;
  if (!run.state.unsettled.get(node.key)?.idempotent) return;
  const target = targetOf(step);
  if (target.tree && keptTree(run, target)?.soleWriter === node.key)
    await (await workspaceOf(run, target.repo)).throwaway?.drop(target.tree);
}
