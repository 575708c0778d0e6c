import type { FileChange, Stamp } from '@writ/engine-api';
import type { RunContext, Step } from '../model/context.ts';
import { noteRun, runNoted } from '../model/notes.ts';
import type { Place, Target } from '../model/place.ts';
import type { WorkLine } from '../model/stored/notes.ts';
import { withMutex } from './mutex.ts';
import { keepPending } from './pending.ts';
import { writeTarget } from './place.ts';
import { prepare } from './prepare.ts';
import { dropCutOffWork, noteWriter } from './restart.ts';
import { targetOf, treeKey } from './target.ts';
import { workspaceOf } from './workspace.ts';

interface Use {
  /** The work may change the tree. */
  readonly writes: boolean;
  /** It can do without `lanes.setup`, as a push can. A lane is prepared all the same. */
  readonly unprepared?: boolean;
  /** What it does, for the message of a commit. */
  readonly line: WorkLine;
}

/** Does a step's work in its place, which is made and prepared first, and is kept afterwards if it is a lane. */
export function workIn<T>(
  step: Step,
  { writes, unprepared, line }: Use,
  work: (place: Place) => Promise<T>,
): Promise<T> {
  return withoutOtherLanes(step, targetOf(step), async () => {
    await dropCutOffWork(step);
    const place = await writeTarget(step);
    if (!unprepared || place.surface === 'lane') await prepare(step, place);
    if (!writes) return work(place);
    noteWriter(step, place);
    await noteBase(step.run, place);
    const result = await work(place).catch(async (error) => {
      // What failed or lost a race is kept too, and its own error is the one to report.
      await commitWork(step, place, line).catch(() => {});
      throw error;
    });
    await commitWork(step, place, line);
    return result;
  });
}

/** Without worktrees all lanes share one tree, so their steps run one at a time. */
export function withoutOtherLanes<T>(step: Step, target: Target, work: () => Promise<T>): Promise<T> {
  return target.lane !== null && target.surface === 'primary'
    ? withMutex(step, `use ${treeKey(target)}`, work)
    : work();
}

/** Keeps what a step has left: a lane as a checkpoint, and coord as a commit. Primary is its steps' to commit. */
export async function commitWork(step: Step, place: Place, line: WorkLine): Promise<void> {
  if (place.tree.kind === 'checkout') return;
  const workspace = await workspaceOf(step.run, place.repo);
  if (place.tree.kind !== 'primary' && (await workspace.find(place.tree)).state === 'present') {
    await keepPending(step, place, line);
  }
  await workspace.publish();
}

/** A success that is reused on another machine must find its files there. A failure shows when the step's work is kept. */
export async function mirrorWork(step: Step, place: Place, line: WorkLine): Promise<void> {
  if (place.tree.kind === 'checkout' || !(await workspaceOf(step.run, place.repo)).mirrored) return;
  await commitWork(step, place, line).catch(() => {});
}

/** The place's commit, and the tree of its files as they are. */
export async function stampOf(run: RunContext, place: Place): Promise<Stamp> {
  return (await workspaceOf(run, place.repo)).stamp(place.tree);
}

/** The files that differ between two stamps of a place. `workspaceOf(…).diff` gives the patch. */
export async function changesIn(run: RunContext, place: Place, from: string, to: string): Promise<FileChange[]> {
  return from === to ? [] : (await workspaceOf(run, place.repo)).changes(from, to);
}

/** What the work in a place began from. Undefined if the run has not written there. */
export async function baseOf(run: RunContext, place: Place): Promise<string | undefined> {
  if (!isShared(place)) return (await workspaceOf(run, place.repo)).base(place.tree);
  return runNoted(run.state, baseNote(place));
}

/** No branch says where the work began in the user's checkout or a lane without a worktree, so the journal must. */
async function noteBase(run: RunContext, place: Place): Promise<void> {
  const { protects } = run.state.plan.surfaces ?? {};
  const bases = [protects && { ...place, lane: null }, place.lane !== null && place];
  for (const each of bases) {
    if (!each || !isShared(each) || run.state.notes.has(baseNote(each))) continue;
    const { tree } = await stampOf(run, each);
    if (!run.state.notes.has(baseNote(each))) noteRun(run, baseNote(each), tree);
  }
}

const isShared = ({ tree, lane }: Place) => tree.kind === 'checkout' || (tree.kind === 'primary' && lane !== null);
const baseNote = (place: Place) => `base ${treeKey(place)} ${JSON.stringify(place.lane)}` as const;
