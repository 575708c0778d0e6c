import type { Merge, PinnedGate } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import type { Action } from '../../model/action.ts';
import { actorOf, type Step, type WorkOf } from '../../model/context.ts';
import { note, noted } from '../../model/notes.ts';
import type { Place, Target } from '../../model/place.ts';
import type { StepNotes } from '../../model/stored/notes.ts';
import { actionKey } from '../../operations/resolve.ts';
import { commitForLanding } from '../../placement/history.ts';
import { keepTree } from '../../placement/kept.ts';
import { givenMessage } from '../../placement/message.ts';
import { withMutex } from '../../placement/mutex.ts';
import { materialize } from '../../placement/place.ts';
import { isFetched } from '../../placement/remote.ts';
import { targetOf, textOf, treeKey } from '../../placement/target.ts';
import { inheritTrust } from '../../placement/trust.ts';
import { baseOf, changesIn, stampOf, withoutOtherLanes } from '../../placement/work.ts';
import { watchOf, workspaceOf } from '../../placement/workspace.ts';
import { judgeGates } from './judge.ts';
import { blocks, refuseBlocked } from './verdict.ts';

type Passed = StepNotes['passed'];
type LandWork = WorkOf<'land'>;

/** How often a land starts over because another step has committed to primary meanwhile. */
const TRIES = 5;
const MOVED = new WritError('conflict', 'another step has committed to primary meanwhile');

/** The worker of a `land` step. */
export async function land(work: LandWork, step: Step): Promise<JsonObject> {
  const lane = targetOf(step, 'lane', textOf(step.run, step.node, work.lane, 'land'));
  if (lane.surface !== 'lane') return withoutOtherLanes(step, lane, () => judgeInPlace(step, lane, work.gates));
  const primary = targetOf(step, 'primary');
  return withMutex(step, `land ${treeKey(primary)}`, () => mergeInto(step, primary, lane, work));
}

/** Without worktrees there is nothing to merge, so `land` only runs the gates. */
async function judgeInPlace(step: Step, lane: Target, gates: readonly PinnedGate[]): Promise<JsonObject> {
  const place = await materialize(step, lane);
  const verdicts = await judgeGates(step, gates, { target: targetFor(step, lane) });
  const { branch } = await (await workspaceOf(step.run, place.repo)).find(place.tree);
  const output = { commit: (await stampOf(step.run, place)).commit, branch, verdicts };
  refuseBlocked(verdicts, output, gates);
  return output;
}

async function mergeInto(step: Step, target: Target, lane: Target, work: LandWork): Promise<JsonObject> {
  const { run, node } = step;
  const { gates } = work;
  const message = work.message === undefined ? undefined : givenMessage(step, work.message);
  const workspace = lane.repo && !isFetched(run, lane.repo) ? undefined : await workspaceOf(run, lane.repo);
  if (!workspace || !lane.tree || (await workspace.find(lane.tree)).state === 'absent') {
    const verdicts = await judgeGates(step, gates, { target: () => lane });
    refuseBlocked(verdicts, { commit: null, branch: null, verdicts });
    throw new WritError('not_found', `no step has worked in lane "${lane.lane}"`);
  }
  const deferred = await workspace.deferredPrimary?.();
  const primary = deferred ? { ...target, worktree: deferred } : await materialize(step, target);
  if (deferred) keepTree(run, primary, {});
  const branch = primary.worktree?.branch ?? null;

  const earlier = noted(node, 'passed');
  if (earlier) await run.govern({ ...landing(step, lane, branch, earlier.merge), onlyRecover: true });
  let passed = earlier && (await workspace.holds(earlier.merge.commit)) ? earlier : undefined;
  for (let tries = 1; !passed; tries++) {
    if (tries > TRIES) throw new WritError('conflict', `primary moved each time that lane "${lane.lane}" was judged`);
    const place = await materialize(step, lane);
    const made = await commitForLanding(step, place, message);
    const judged = await judgeMerge(step, primary, place, gates, made ? undefined : message);
    // Whatever mends the work then joins it in one commit.
    if (made && judged.verdicts.some(blocks)) keepTree(run, lane, { provisional: made });
    refuseBlocked(judged.verdicts, { commit: null, branch, verdicts: judged.verdicts }, gates);
    await inheritTrust(run, primary, lane);
    note(step, 'passed', judged);
    passed = await run.govern(landing(step, lane, branch, judged.merge)).then(
      () => judged,
      (error) => (error === MOVED ? undefined : Promise.reject(error)),
    );
  }

  const { merge, verdicts } = passed;
  keepTree(run, lane, { landed: merge.tip, work: undefined });
  keepTree(run, primary, merge.commit === merge.onto ? {} : { commit: merge.commit });
  await workspace.publish();
  return { commit: merge.commit, branch, verdicts };
}

/** Moves primary to a merge. Primary is the run's own branch, so policy has no say in it. */
function landing(step: Step, { lane, repo, tree }: Target, branch: string | null, merge: Merge): Action {
  const { run, node, cancel, deadline } = step;
  const { commit } = merge;
  const what = { operation: 'land', action: 'land', resource: lane ?? undefined, params: { branch, commit } };
  const isLanded = async () => (await workspaceOf(run, repo)).holds(commit);
  return {
    node,
    cancel,
    deadline,
    record: { ...what, effect: 'write', transport: 'command', actor: actorOf(step), verdict: 'allow' },
    verdict: { decision: 'allow', reason: '' },
    key: actionKey(step, `land ${commit}`),
    undoFacts: async () => ({ before: merge, where: tree && { tree, repo } }),
    recovery: {
      rejectsDuplicates: true,
      find: async () => ((await isLanded()) ? { state: 'landed', output: null } : { state: 'absent' }),
    },
    async perform() {
      if (await (await workspaceOf(run, repo)).advance(merge, watchOf(step))) return null;
      throw MOVED;
    },
  };
}

/** Merges apart from primary, and judges a fresh checkout of the result. */
async function judgeMerge(
  step: Step,
  primary: Target,
  lane: Place,
  gates: readonly PinnedGate[],
  message: string | undefined,
): Promise<Passed> {
  const { run } = step;
  const name = lane.lane ?? '';
  const workspace = await workspaceOf(run, lane.repo);
  const merge = await workspace.merge(
    name,
    message ?? run.credentials.secrets.mask(`Land lane ${name}\n\nWrit-Run: ${run.id}`),
  );
  if (gates.length === 0) return { merge, verdicts: [] };

  const candidate: Target = { ...lane, surface: 'candidate', tree: { kind: 'candidate', lane: name } };
  await inheritTrust(run, candidate, lane, primary);
  const isEmpty = (await changesIn(run, lane, (await baseOf(run, lane)) ?? merge.tip, merge.tip)).length === 0;
  try {
    await workspace.checkOut(name, merge.commit, watchOf(step));
    const verdicts = await judgeGates(step, gates, { target: targetFor(step, candidate), since: merge.onto, isEmpty });
    return { merge, verdicts };
  } finally {
    await workspace.discardCandidate(name);
  }
}

/** A gate that asks for the records or the user's checkout gets them. Any other judges what would be landed. */
function targetFor(step: Step, landing: Target): (gate: PinnedGate) => Target {
  return ({ executionTarget: selector }) => {
    const own = selector === 'coord' || selector === 'repo_root' ? targetOf(step, selector) : undefined;
    return own && own.surface !== 'primary' ? own : landing;
  };
}
