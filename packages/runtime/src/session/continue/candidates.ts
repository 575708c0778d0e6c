import type { AgentWork } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { noted } from '../../model/notes.ts';
import { stepName } from '../../model/state/names.ts';
import { shownPath } from '../../model/state/paths.ts';
import type { Node, RunState } from '../../model/state/state.ts';
import { keptTree } from '../../placement/kept.ts';
import { targetOf, treeKey } from '../../placement/target.ts';

/** Whether a step's path is the one that the caller has named. */
export type Named = ((path: string) => boolean) | undefined;

/**
 * The agent step that `writ continue` goes on with. Unless one is named, steps that edit come before those that read,
 * and landed work before the rest, unless the run and an agent have failed. Of the steps in one tree, it is the latest.
 * Only for Writ's own packages.
 */
export function stepToContinue(state: RunState, isNamed: Named): Node {
  const run = { state };
  const all = agentSteps(state).filter((node) => !workOf(node)?.mends);
  const hasFailed = state.status === 'failed' && all.some(({ status }) => status === 'failed');
  const preferences: ((node: Node) => unknown)[] = [
    (node) => noted(node, 'conversation'),
    (node) => workOf(node)?.access === 'edit',
    (node) => hasFailed || keptTree(run, targetOf({ run, node }))?.landed,
  ];
  const likely = preferences.reduce(
    (nodes, holds) => (nodes.some(holds) ? nodes.filter(holds) : nodes),
    all.filter((node) => isMeant(node, isNamed)),
  );
  const latest = new Map(likely.map((node) => [treeKey(targetOf({ run, node })), node]));
  return theOnly([...latest.values()], all, state, isNamed);
}

/** The step of a live run whose agent can be given another turn, if there is one. Only for Writ's own packages. */
export function listeningStep(state: RunState, isNamed: Named): Node | undefined {
  const all = agentSteps(state).filter((node) => node.endedAt === undefined && noted(node, 'listening'));
  const chosen = all.filter((node) => isMeant(node, isNamed));
  return chosen.length > 0 ? theOnly(chosen, all, state, isNamed) : undefined;
}

function theOnly(chosen: readonly Node[], all: readonly Node[], { start }: RunState, isNamed: Named): Node {
  const [only, rival] = chosen;
  if (only && !rival) return only;
  const paths = [...new Set((rival ? chosen : all).map(nameOf))];
  const hint = `Name one with --step: ${paths.slice(0, 10).join(', ')}${paths.length > 10 ? ', …' : ''}`;
  if (rival) throw new WritError('invalid', `run ${start.run} has several agent steps to go on with`, { hint });
  throw new WritError('invalid', `no agent has begun ${isNamed ? 'that step of' : 'a step in'} run ${start.run}`, {
    hint: all.length > 0 ? hint : `See: writ show ${start.run}`,
  });
}

/** A name that is a number could be taken for another item's position, so it is not used. */
function nameOf(node: Node): string {
  const name = stepName(node);
  return name && !/\[\d+\]/.test(name) ? name : shownPath(node.path);
}

/** An item may be given by its number or by its name. */
const isMeant = (node: Node, isNamed: Named) => !isNamed || [shownPath(node.path), nameOf(node)].some(isNamed);

const agentSteps = ({ nodes }: RunState) => [...nodes.values()].filter((node) => noted(node, 'agent'));

export const workOf = ({ item }: Node): AgentWork | undefined =>
  item.kind === 'primitive' && item.work.type === 'agent' ? item.work : undefined;
