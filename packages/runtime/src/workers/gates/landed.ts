import type { Work } from '@writ/engine-api';
import { withoutLogin } from '@writ/engine-api';
import { isObject, shellWord } from '@writ/kernel';
import type { Step, Worker } from '../../model/context.ts';
import { Waiting } from '../../model/context.ts';
import type { Landed } from '../../model/events.ts';
import { noted } from '../../model/notes.ts';
import { shownPath } from '../../model/state/paths.ts';
import { lineage, type Node, nodesBelow } from '../../model/state/state.ts';
import { keptTree, keptTrees } from '../../placement/kept.ts';
import { cutPatch } from '../../placement/patch.ts';
import { materialize } from '../../placement/place.ts';
import { targetOf, textOf, treeKey } from '../../placement/target.ts';
import { workspaceOf } from '../../placement/workspace.ts';

const MOST_BRANCHES = 10;
const LONGEST_SUMMARY = 4000;

/** Has whoever is asked for an approval after a land see what was landed. */
export function showingLanded<W extends Work>(worker: Worker<W>): Worker<W> {
  return async (work, step) => {
    try {
      return await worker(work, step);
    } catch (error) {
      if (!(error instanceof Waiting) || error.wait.reason !== 'approval' || keptTrees(step.run.state).length === 0)
        throw error;
      const landed = await landedBefore(step);
      throw landed.length > 0 ? new Waiting({ ...error.wait, landed }) : error;
    }
  };
}

/** What the steps before this one have landed. */
async function landedBefore(step: Step): Promise<Landed[]> {
  const { run } = step;
  const earlier = succeededAround(step.node);
  const lands = earlier.filter((node) => noted(node, 'passed'));
  const byPrimary = Map.groupBy(lands, (node) => treeKey(targetOf({ run, node }, 'primary')));
  const shown: Landed[] = [];
  for (const group of [...byPrimary.values()].slice(0, MOST_BRANCHES)) {
    const primary = targetOf({ run, node: group[0] as Node }, 'primary');
    const workspace = await workspaceOf(run, primary.repo);
    const { branch = null, repository = '.' } = keptTree(run, primary) ?? {};
    const from = await workspace.base({ kind: 'primary' });
    if (!from || !branch) continue;
    const { commit } = await workspace.stamp((await materialize(step, primary)).tree);
    if (!commit) continue;
    const { text: diff, isCut } = cutPatch(run, await workspace.diff(from, commit));
    const whole = isCut ? `git -C ${shellWord(repository)} diff ${from} ${commit}` : undefined;
    const lanes = new Set(group.map((each) => laneOf(step, each)));
    const summaries = earlier.filter((each) => lanes.has(laneOf(step, each))).flatMap((each) => summaryOf(step, each));
    shown.push({ branch, repo: primary.repo ? withoutLogin(primary.repo.url) : null, commit, diff, whole, summaries });
  }
  return shown;
}

/** The primitives that have succeeded in the compounds around a step. One item of a `for` does not see the others. */
function succeededAround(step: Node): Node[] {
  const within = (node: Node): Node[] => {
    if (node.children) return nodesBelow(node).flatMap(within);
    return node.status === 'succeeded' ? [node] : [];
  };
  return [...lineage(step)].toReversed().flatMap((node) => {
    const { parent } = node;
    return parent && !parent.item.each ? nodesBelow(parent).flatMap((each) => (each === node ? [] : within(each))) : [];
  });
}

/** The lane that a land merged, or that an agent edited. */
function laneOf({ run }: Step, node: Node): string | undefined {
  const work = node.item.kind === 'primitive' ? node.item.work : undefined;
  if (work?.type === 'land') return treeKey(targetOf({ run, node }, 'lane', textOf(run, node, work.lane, 'land')));
  return work?.type === 'agent' && work.access === 'edit' ? treeKey(targetOf({ run, node })) : undefined;
}

function summaryOf({ run }: Step, node: Node): Landed['summaries'] {
  const { agent, text } = isObject(node.output) ? node.output : {};
  if (typeof agent !== 'string' || typeof text !== 'string' || !text.trim()) return [];
  const whole = run.credentials.secrets.mask(text.trim());
  const cut = whole.length > LONGEST_SUMMARY ? `${whole.slice(0, LONGEST_SUMMARY).toWellFormed()}…` : whole;
  const step = shownPath(node.path) + (noted(node, 'task')?.mends ? '/1' : '');
  return [{ step, agent, text: cut }];
}
