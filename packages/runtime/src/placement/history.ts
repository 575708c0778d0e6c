import type { SecretSearch } from '@writ/engine-api';
import { describeLeaks, secretsRefusal } from '@writ/engine-api/internal';
import { hasCode, type JsonObject } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import type { OperationRequest } from '../operations/resolve.ts';
import { keptTree, keptTrees } from './kept.ts';
import { withMutex } from './mutex.ts';
import { commitPending } from './pending.ts';
import { materialize } from './place.ts';
import { describeTarget, treeKey } from './target.ts';
import { workspaceOf } from './workspace.ts';

/**
 * Readies a place for an action that works with its commits: a lane's pending work is committed, and no secret is let
 * into a commit or out in one. Such actions run one at a time in a worktree, as git's locks demand.
 */
export function withHistory(step: Step, place: Place, params: JsonObject): NonNullable<OperationRequest['around']> {
  return async ({ action, history }, proceed) => {
    if (!history) return proceed();
    const { commits, publishes } = history;
    const refuse = (at: Place, search: SecretSearch) => refuseSecrets(step, at, action, search);
    if (history.within) {
      // A script takes no turn, since it may run for long. One that commits is left to take the pending work itself.
      const kept = keptTree(step.run, place);
      const check = async () => {
        if (publishes.length > 0 && (commits || kept?.checkpoints)) await refuse(place, { in: 'files' });
        if (kept?.pending && !commits) await commitBefore(step, place, true, publishes.length > 0);
        // What it pushes may be a ref that it is about to make from HEAD.
        const revisions = ['HEAD', ...publishes];
        if (publishes.length > 0) await refuse(place, { in: 'commits', revisions, since: step.run.state.start.at });
      };
      await (place.worktree ? usingHistory(step, place, check) : check());
      return proceed();
    }
    const ready = async (lane: Place) => {
      if (publishes.length > 0) await refuse(lane, { in: 'files' });
      if (!commits || lane !== place) await commitBefore(step, lane, lane === place, publishes.length > 0);
    };
    for (const lane of await lanesNamedIn(step, place, params)) await usingHistory(step, lane, () => ready(lane));
    const perform = async () => {
      if (keptTree(step.run, place)?.checkpoints) await ready(place);
      if (commits) await refuse(place, { in: 'index' });
      if (publishes.length > 0)
        await refuse(place, { in: 'commits', revisions: publishes, since: step.run.state.start.at });
      return proceed();
    };
    return place.worktree ? usingHistory(step, place, perform) : perform();
  };
}

/** Puts all of a lane's work on its branch, unless that holds a secret. Returns the commit, if it had to make one. */
export function commitForLanding(step: Step, lane: Place, message: string | undefined): Promise<string | undefined> {
  const refuse = (search: SecretSearch) => refuseSecrets(step, lane, `landing ${describeTarget(lane)}`, search);
  return usingHistory(step, lane, async () => {
    await refuse({ in: 'files' });
    const { commit, made } = await commitPending(step.run, lane, { message, provisional: true });
    await refuse({ in: 'commits', revisions: [commit], since: step.run.state.start.at });
    return made ? commit : undefined;
  });
}

function usingHistory<T>(step: Step, place: Place, work: () => Promise<T>): Promise<T> {
  return withMutex(step, `history ${treeKey(place)}`, work);
}

async function commitBefore({ run, node }: Step, lane: Place, onHead: boolean, isPublished: boolean): Promise<void> {
  try {
    const { withheld } = await commitPending(run, lane, { onHead });
    const text = `Left uncommitted: ${describeLeaks(withheld)}\n`;
    if (withheld.length > 0) run.record({ type: 'step.log', step: node.path, stream: 'note', text });
  } catch (error) {
    // In the middle of a merge nothing can be committed, and the action may be the one that ends that merge.
    if (isPublished || !hasCode(error, 'conflict')) throw error;
  }
}

/** The other lanes whose branch an action names, as `git merge writ/lanes/RUN/LANE` does. */
function lanesNamedIn(step: Step, place: Place, params: JsonObject): Promise<Place[]> {
  const words = new Set(JSON.stringify(params).match(/writ\/lanes\/[\w-]+\/[\w-]+/g));
  const named = keptTrees(step.run.state).flatMap(({ tree, repo, branch, checkpoints }) => {
    const isOther = treeKey({ tree, repo }) !== treeKey(place);
    return tree.kind === 'lane' && checkpoints && isOther && words.has(branch) ? [{ tree, repo, lane: tree.lane }] : [];
  });
  return Promise.all(named.map((lane) => materialize(step, { ...lane, surface: 'lane' })));
}

async function refuseSecrets({ run }: Step, place: Place, what: string, search: SecretSearch): Promise<void> {
  if (run.credentials.secrets.isEmpty?.()) return;
  const leaks = (await (await workspaceOf(run, place.repo)).history?.findSecrets(place.tree, search)) ?? [];
  if (leaks.length > 0) throw secretsRefusal(what, leaks, place.directory);
}
