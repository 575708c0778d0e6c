import type { Lanes } from '@writ/doctrine';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import { lineage } from '../model/state/state.ts';
import { withMutex } from './mutex.ts';
import { runProgram } from './programs.ts';
import type { Standing } from './target.ts';
import { describeTarget, treeKey } from './target.ts';
import { workspaceOf } from './workspace.ts';

/** Gives a worktree its `lanes.copy` and `lanes.setup`, unless it has had them. Returns whether it did. */
export async function prepare(step: Step, place: Place): Promise<boolean> {
  const { tree, worktree } = place;
  const { setup = [], copy = [] } = lanesOf(step);
  if (!worktree || worktree.prepared || tree.kind === 'coord' || setup.length + copy.length === 0) return false;
  const workspace = await workspaceOf(step.run, place.repo);
  await withMutex(step, `prepare ${treeKey(place)}`, async () => {
    if ((await workspace.find(tree)).prepared) return;
    await workspace.beginSetUp(tree, copy);
    for (const [index, argv] of setup.entries()) {
      await runProgram(step, place, `setup ${index + 1}`, argv).catch((error) => {
        if (!hasCode(error, 'exit_status', 'program_missing', 'sandbox_refused')) throw error;
        const data = toErrorData(error);
        throw WritError.from({ ...data, message: `lanes.setup failed in ${describeTarget(place)}: ${data.message}` });
      });
    }
    await workspace.endSetUp(tree);
  });
  return true;
}

/** The nearest capability that says, key by key, and else the charter. */
export function lanesOf({ run, node }: Standing): Lanes {
  const stated = run.state.plan.surfaces?.lanes ?? {};
  const calls = lineage(node).flatMap(({ item }) =>
    item.kind === 'compound' && item.call ? [item.call.capability] : [],
  );
  return Object.assign({}, stated[''], ...[...calls].reverse().map((key) => stated[key]));
}
