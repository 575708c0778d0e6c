import type { Selector } from '@writ/doctrine';
import type { Stamp, TreeName, Worktree } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { RunContext, Step } from '../model/context.ts';
import type { Place, Target } from '../model/place.ts';
import { knownLater } from '../model/state/later.ts';
import type { Artifact } from '../model/topology.ts';
import { keepTree, keptTree } from './kept.ts';
import { takeBack } from './pending.ts';
import { fetchFirst, isFetched } from './remote.ts';
import { targetOf } from './target.ts';
import { inheritTrust, isUntrusted, markUntrusted } from './trust.ts';
import { watchOf, workspaceOf } from './workspace.ts';

/* Only this file says in which directory a step reads, writes and runs. */

/** A tree as it was just before it was judged. */
export type Stamped = Place & { readonly stamp: Stamp };
/** Why there is nothing to judge. */
export type Missing = Target & { readonly missing: 'absent' | 'deleted' };

const SELECTOR_FOR = { code: undefined, status: 'coord' } as const satisfies Record<Artifact, Selector | undefined>;

/** Where to read. It makes nothing: a surface that is not there yet reads as what it would be made from. */
export async function readDir(step: Step, artifact: Artifact = 'code'): Promise<Place> {
  const { run } = step;
  const wanted = targetOf(step, SELECTOR_FOR[artifact]);
  for (const target of [wanted, targetOf(step, 'primary')]) {
    const { tree } = target;
    if (!tree || !keptTree(run, target)) continue;
    const worktree = await (await workspaceOf(run, target.repo)).find(tree);
    if (worktree.state === 'present') return placeIn(run, { ...target, tree }, worktree);
  }
  if (!wanted.repo) return checkout(run, wanted);
  const { checkedOut } = run.parts;
  if (checkedOut?.url !== wanted.repo.url || checkedOut.commit !== wanted.repo.ref) throw knownLater();
  return { ...checkout(run, wanted), directory: checkedOut.dir };
}

/** Where to write. The surface is made if it is absent, and restored from its branch if it was deleted. */
export function writeTarget(step: Step, artifact: Artifact = 'code'): Promise<Place> {
  return materialize(step, targetOf(step, SELECTOR_FOR[artifact]));
}

/** What a gate judges. It makes no lane and no coord. Primary is there from the start, and checked out on first use. */
export async function executeDir(step: Step, target: Target): Promise<Stamped | Missing> {
  const { run } = step;
  const { tree } = target;
  if (!tree) return { ...target, missing: 'absent' };
  if (target.repo && !isFetched(run, target.repo)) {
    if (tree.kind !== 'primary') return { ...target, missing: 'absent' };
    await materialize(step, target);
  }
  const workspace = await workspaceOf(run, target.repo);
  const worktree = await workspace.find(tree);
  // With a mirror, a tree that is not on this machine was left on another.
  const isDue = worktree.state === 'absent' ? tree.kind === 'primary' : workspace.mirrored;
  if (worktree.state !== 'present' && !isDue) return { ...target, missing: worktree.state };
  const place =
    worktree.state === 'present' ? placeIn(run, { ...target, tree }, worktree) : await materialize(step, target);
  return { ...place, stamp: await workspace.stamp(tree) };
}

/** The project's own folder, for an action that uses no directory. */
export function checkout(
  run: RunContext,
  target: Pick<Target, 'surface' | 'lane'> = { surface: 'primary', lane: null },
): Place {
  return placeIn(run, { ...target, repo: undefined, tree: { kind: 'checkout' } });
}

export async function materialize(step: Step, target: Target): Promise<Place> {
  const { run } = step;
  const { tree } = target;
  if (!tree) throw new WritError('invalid', 'the step is to run in its lane, and has no lane', { hint: 'Add "lane".' });
  if (tree.kind === 'checkout') return checkout(run, target);
  const isNew = !keptTree(run, target);
  const make = async () => (await workspaceOf(run, target.repo)).materialize(tree, watchOf(step));
  const worktree = await fetchFirst(step, target.repo, make);
  const workspace = await workspaceOf(run, target.repo);
  // Asked afterwards, since an agent's work may land while the lane is being branched.
  if (isNew && tree.kind === 'lane') await inheritTrust(run, target, targetOf(step, 'primary'));
  const place = placeIn(run, { ...target, tree }, worktree);
  const base = isNew && tree.kind === 'lane' ? await workspace.base(tree) : undefined;
  const checkpoints = tree.kind === 'lane' && workspace.history ? true : undefined;
  if (!keptTree(run, target)) keepTree(run, place, { base, checkpoints });
  await takeBack(run, place);
  if (isNew && worktree.emptySubmodules.length > 0) {
    const text = `These submodules are empty, since your checkout lacks them: ${worktree.emptySubmodules.join(', ')}\n`;
    run.record({ type: 'step.log', step: step.node.path, stream: 'note', text });
  }
  return place;
}

function placeIn(run: RunContext, target: Target & { readonly tree: TreeName }, worktree?: Worktree): Place {
  const directory = worktree?.dir ?? run.charter.project;
  const distrust = worktree && (() => markUntrusted(run, target));
  return { ...target, directory, untrusted: isUntrusted(run, target), distrust, worktree };
}
