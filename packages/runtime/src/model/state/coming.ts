import { namesInExpression, namesInTemplate, resolveInputs } from '@writ/doctrine';
import type { Template } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { childrenOf } from '../plan.ts';
import { nameItems } from './items.ts';
import { locate } from './locate.ts';
import { createNode } from './nodes.ts';
import { nextPath, type Slot } from './paths.ts';
import { evaluated, rendered } from './scope.ts';
import { type CompoundNode, isCompound, isSettled, type Node, type RunState, sizeOf } from './state.ts';

/** A step that has not ended. If it has not started either, its node is in no run's state. */
export interface Coming {
  readonly node: Node;
  /** It is in a `for` whose list is not known, and stands for all of its items. */
  readonly repeats: boolean;
  /** Whether all that a template reads has its final value. */
  knows(template: Template): boolean;
}

/** The names that cannot be read yet, at some place in the plan. */
type Unknown = ReadonlySet<string>;

const CALL_DEPTH = 8;

/** The steps that a run may still take, in plan order, handlers included. It leaves out those that a strategy proposed. */
export function* comingSteps(state: RunState): Generator<Coming> {
  const varsToCome = new Set<string>();

  function isKnown(node: Node, unknown: Unknown, [root = '', name]: readonly string[]): boolean {
    if (root === 'vars') return name !== undefined && state.vars.has(name) && !varsToCome.has(name);
    if (root !== 'steps') return !unknown.has(root);
    const step = name === undefined ? undefined : locate(node, name);
    return typeof step === 'object' ? isSettled(step) : step === 'skipped';
  }

  function ifKnown(node: Node, unknown: Unknown, reads: readonly (readonly string[])[], compute: () => Json) {
    try {
      return reads.every((path) => isKnown(node, unknown, path)) ? compute() : undefined;
    } catch {
      return undefined;
    }
  }

  /** Gives a compound what opening it would, and returns what stays unknown within it. */
  function open(node: CompoundNode, unknown: Unknown): Unknown {
    const { each, call } = node.item;
    const value = (template: Template, convert = (given: Json) => given) =>
      ifKnown(node, unknown, namesInTemplate(template), () => convert(rendered(template, { state, node })));
    const declared = (call && state.plan.called[call.capability]?.inputs) ?? {};
    const items = each && value(each.items);
    const inputs = call && value(call.with, (given) => resolveInputs(declared, given as JsonObject));
    Object.assign(node.children, {
      definitions: childrenOf(state.plan, node.item),
      inputs,
      items: Array.isArray(items) ? items : undefined,
      names: each && Array.isArray(items) ? namesAhead({ state, node }, each, items) : undefined,
    });
    const more = each && !node.children.items ? [each.as, 'item', 'index'] : call && !inputs ? ['inputs'] : [];
    return new Set([...unknown, ...more]);
  }

  function* from(node: Node, outer: Unknown, calls: number): Generator<Coming> {
    const { item } = node;
    const isOpen = node.children?.opened ?? state.nodes.get(node.path) === node;
    const condition = isOpen ? undefined : item.if;
    const holds =
      condition && ifKnown(node, outer, namesInExpression(condition), () => evaluated(condition, { state, node }));
    if (item.actor === 'agent' || holds === false || calls > CALL_DEPTH) return;
    if (!isCompound(node)) {
      const knows = (template: Template) => namesInTemplate(template).every((path) => isKnown(node, outer, path));
      yield { node, repeats: outer.has('index'), knows };
      if (node.item.work.type === 'set') for (const name of Object.keys(node.item.work.values)) varsToCome.add(name);
      return;
    }
    const parent = isOpen ? node : { ...node, children: { ...node.children } };
    const unknown = isOpen ? outer : open(parent, outer);
    const deeper = calls + (!isOpen && node.item.call ? 1 : 0);
    for (let slot = 0; slot < sizeOf(parent); slot++) yield* below(parent, slot, unknown, deeper);
    for (const slot of ['onFailure', 'finally'] as const) if (node.item[slot]) yield* below(parent, slot, outer, calls);
  }

  function* below(parent: CompoundNode, slot: Slot, unknown: Unknown, calls: number): Generator<Coming> {
    const isChild = typeof slot === 'number';
    const turn = isChild ? parent.children.latest[slot] : parent.children[slot];
    if (turn && !isSettled(turn)) return yield* from(turn, unknown, calls);
    if ((turn && turn.round === parent.children.round) || (isChild && parent.closing)) return;
    const path = nextPath(parent, slot);
    const step = parent.item.each && !parent.children.items ? path.replace(/\[0]$/, '[*]') : path;
    yield* from(
      createNode(state, parent, { type: 'step.started', step, label: '', child: slot, at: 0 }),
      unknown,
      calls,
    );
  }

  if (state.root) yield* from(state.root, new Set(['secrets', 'error', 'previous']), 0);
}

/** Items whose names cannot be told yet go by their positions. */
function namesAhead(...[scope, each, items]: Parameters<typeof nameItems>) {
  try {
    return nameItems(scope, { ...each, after: undefined }, items).names;
  } catch {
    return items.map((_, index) => String(index));
  }
}
