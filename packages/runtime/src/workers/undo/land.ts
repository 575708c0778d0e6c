import type { Merge, Reversal } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import type { UndoFacts } from '../../model/events.ts';
import type { RunState } from '../../model/state/state.ts';
import { keepTree, keptTrees } from '../../placement/kept.ts';
import { treeKey } from '../../placement/target.ts';
import { watchOf, workspaceOf } from '../../placement/workspace.ts';
import type { Inspector } from './inspector.ts';

const PRIMARY = { kind: 'primary' } as const;

/** Takes primary, which is the run's own branch, back to before a land. The lane keeps its work. */
export function inspectLand(step: Step, { before, where }: UndoFacts): Inspector {
  const { run } = step;
  const { onto, tip, commit } = before as Merge;
  const { tree, repo } = where ?? {};
  const subject = tree && 'lane' in tree ? `lane ${tree.lane}` : 'lane';

  async function perform(): Promise<void> {
    const workspace = await workspaceOf(run, repo);
    if (!(await workspace.advance({ onto: commit, tip, commit: onto }, watchOf(step))))
      throw new WritError('conflict', 'another step has committed to primary meanwhile');
    keepTree(run, { tree, repo }, { landed: undefined });
    keepTree(run, { tree: PRIMARY, repo }, { commit: onto === (await workspace.base(PRIMARY)) ? undefined : onto });
    await workspace.publish();
  }

  async function inspect(): Promise<Reversal[]> {
    if (commit === onto) return [];
    const workspace = await workspaceOf(run, repo);
    if (!(await workspace.holds(commit))) return [{ subject, state: 'undone' }];
    if ((await workspace.stamp(PRIMARY)).commit !== commit)
      return [{ subject, state: 'left', reason: 'later commits on primary build on it' }];
    return [{ subject, state: 'ready', action: { operation: 'take back', effect: 'write' }, perform }];
  }

  return { rejectsDuplicates: true, inspect };
}

/**
 * A continuation lands on the branch of an earlier run, so `gc` does not take that away. Moving the branch back would
 * not last either: the lane and the conversation hold the work, and the next continuation would land it again.
 */
export function inspectContinuedLand(source: RunState, { before, where }: UndoFacts): Inspector {
  const { onto, commit } = before as Merge;
  const kept = keptTrees(source).find(
    ({ tree, repo }) => treeKey({ tree, repo }) === treeKey({ tree: PRIMARY, repo: where?.repo }),
  );
  const subject = `commit ${commit.slice(0, 12)} on ${kept?.branch ?? 'primary'}`;
  const reason = `the agent's lane still holds it. Ask the agent to revert it: writ continue ${source.start.run} PROMPT`;
  return { inspect: async () => (commit === onto ? [] : [{ subject, state: 'left', reason }]) };
}
