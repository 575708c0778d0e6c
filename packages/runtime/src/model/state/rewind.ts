import type { PlanItem } from '@writ/engine-api';
import type { EventOf, Reloaded, Rewind, Timed } from '../events.ts';
import { childrenOf } from '../plan.ts';
import { pinnedPlan } from '../stored/pinned.ts';
import { supplyOutput } from './history.ts';
import { forgetNode, openAgain, renewKeys, retryWithin } from './reopen.ts';
import type { Node, RunState } from './state.ts';
import { childAt, isCompound, lineage } from './state.ts';
import { recountVars } from './vars.ts';

/** Takes a run back to before some of its steps, perhaps onto another plan. The event has decided which. */
export function rewind(state: RunState, event: Timed<EventOf<'run.resumed'>>, chosen: Rewind): void {
  const nodesAt = (paths: readonly string[]) => paths.flatMap((path) => state.nodes.get(path) ?? []);
  const opened = new Set<Node>();
  const open = (node: Node | undefined) => {
    for (const each of node ? lineage(node) : []) opened.add(each);
  };
  supplyOutput(state, chosen, event.at);
  for (const key of chosen.renew) renewKeys(state, { key });
  for (const node of nodesAt(chosen.forget)) {
    forgetNode(state, node);
    open(node.parent);
  }
  for (const node of nodesAt(chosen.retry)) open(retryWithin(state, node, [], event.at) ? node : node.parent);
  for (const node of nodesAt(chosen.reopen)) open(node);
  for (const node of nodesAt(chosen.askAgain)) {
    // An answer is bound to its step's key.
    Object.assign(node, { key: renewKeys(state, node) });
    open(node);
  }
  state.root = state.nodes.has('') ? state.root : undefined;

  const isKept = (node: Node) => state.nodes.get(node.path) === node;
  for (const { children } of opened) if (children) children.turns = children.turns.filter(isKept);
  if (event.plan !== undefined) reload(state, event);
  // A compound counts its settled children, so those open first.
  for (const node of [...opened].filter(isKept).sort((a, b) => b.path.length - a.path.length))
    openAgain(state, node, event.at);
  if (chosen.forget.length > 0) recountVars(state);
  if (chosen.askAgain.length > 0) state.askedAgain = chosen.askAgain;
  else state.askedAgain = state.askedAgain.filter((path) => state.nodes.has(path));
  state.rewinds.push({ ...chosen, reloaded: event.plan !== undefined });
}

function reload(state: RunState, { plan = null, inputs = {}, execution, secretSources }: Partial<Reloaded>): void {
  state.start = { ...state.start, plan, inputs, execution, secretSources };
  state.plan = pinnedPlan(state.start);
  state.overrides = [];
  state.ahead = undefined;
  state.planApprovals.clear();
  if (state.root) follow(state, state.root, state.plan.root);
}

/** Ties a step that is kept, and those within it, to their items in the run's plan. */
function follow(state: RunState, node: Node, item: PlanItem): void {
  if (node.item === item) return;
  Object.assign(node, { item });
  if (!isCompound(node) || !node.children.opened) return;
  const { children } = node;
  const written = childrenOf(state.plan, node.item);
  // What a strategy has added is in no plan.
  children.definitions = [...written, ...children.definitions.filter(({ actor }) => actor)];
  for (const turn of children.turns) {
    if (!children.items && !node.item.wraps) Object.assign(turn, { index: indexOfKey(children.definitions, turn) });
    follow(state, turn, childAt(node, turn.index));
  }
  for (const name of ['onFailure', 'finally'] as const) {
    const [handler, definition] = [children[name], node.item[name]];
    if (handler && definition && state.nodes.has(handler.path)) follow(state, handler, definition);
  }
}

const indexOfKey = (items: readonly PlanItem[], { item }: Node) => items.findIndex(({ key }) => key === item.key);
