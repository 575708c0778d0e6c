import { resolveInputs } from '@writ/doctrine';
import type { Strategy, Template } from '@writ/engine-api';
import { formatDuration, type Json, type JsonObject, quoteValue, WritError } from '@writ/kernel';
import type { Ending } from '../model/events.ts';
import { nameItems } from '../model/state/items.ts';
import { isTrue, rendered } from '../model/state/scope.ts';
import { type CompoundNode, isCompound, isSettled, lineage, type Node, type RunState } from '../model/state/state.ts';
import { advance } from './advance.ts';
import { type Command, close, type Input, record, settle, startRoot } from './commands.ts';
import { checked, failure, withCause } from './ending.ts';
import { unanswered, whileHeld } from './hold.ts';
import { idleWatcher } from './idle.ts';

type Strategies = ReadonlyMap<string, Strategy>;
/** Fills the `with` of a call, which may read secrets. The state does not hold those. */
type Fill = (node: Node, template: Template) => Json;

/** How deep capabilities may call each other. */
const CALL_DEPTH = 32;
/** When completion becomes unreachable, siblings that are about to fail get this long to tell their own cause. */
const LAST_WORDS_MS = 1000;

/**
 * The scheduler. It reads the state, changes nothing and knows no clock. It goes by what the state says now, so an
 * input that later events have overtaken does no harm.
 */
export function schedule(strategies: Strategies, state: RunState, input: Input, fill?: Fill): Command[] {
  const asking = state.askedAgain.length > 0 ? unanswered(state) : [];
  const held = asking.length > 0 ? whileHeld(asking, input) : undefined;
  if (held) return held;
  if (input.type === 'step.settled' && state.askedAgain.includes(input.step) && !state.root?.closing)
    return resumeAll(strategies, state);
  switch (input.type) {
    case 'run.started':
    case 'run.resumed':
      if (!state.root) return [startRoot(state)];
      if (isSettled(state.root)) return afterSettling(strategies, state, state.root);
      return resumeAll(strategies, state);
    case 'finished':
      return isSettled(input.node) ? [] : [settle(input.node.path, checked(state, input.node, input.ending))];
    case 'alarm':
      return input.node.closing || isSettled(input.node) ? [] : [close(input.node.path, timedOut(input.node))];
    case 'idle': {
      const waiting = idleWatcher(state);
      return waiting ? advance(strategies, state, waiting, { idle: true }) : [];
    }
  }
  const node = 'step' in input ? state.nodes.get(input.step) : undefined;
  if (!node) return [];
  if (input.type === 'step.settled') return afterSettling(strategies, state, node);
  if (isSettled(node)) return [];
  switch (input.type) {
    case 'step.started':
      return node.closing ? [] : begin(state, node, fill);
    case 'step.opened':
    case 'step.closing':
      return resume(strategies, state, node);
    case 'step.expanded':
    case 'step.continued':
      return isCompound(node) ? advance(strategies, state, node) : [];
    case 'step.answered':
      return node.closing ? [] : [{ do: 'dispatch', node }];
    default:
      return [];
  }
}

function begin(state: RunState, node: Node, fill: Fill | undefined): Command[] {
  try {
    if (node.item.if !== undefined && !isTrue(node.item.if, { state, node })) {
      return [settle(node.path, { status: 'skipped' })];
    }
    return [isCompound(node) ? open(state, node, fill) : { do: 'dispatch', node }];
  } catch (error) {
    return [settle(node.path, withCause(node, failure(error)))];
  }
}

function open(state: RunState, node: CompoundNode, fill: Fill | undefined): Command {
  const { each, call, lock } = node.item;
  const scope = { state, node };
  const items = each && (state.lists.get(node.key) ?? rendered(each.items, scope));
  if (items !== undefined && !Array.isArray(items)) {
    throw new WritError('expression', `"for" needs a list, and got ${quoteValue(items)}`);
  }
  if (call && [...lineage(node)].filter((each) => isCompound(each) && each.item.call).length > CALL_DEPTH) {
    throw new WritError('limit_reached', `capabilities call each other more than ${CALL_DEPTH} deep`);
  }
  const named = each && items && nameItems(scope, each, items);
  const callee = call && state.plan.called[call.capability];
  const inputs =
    callee && resolveInputs(callee.inputs, (fill ? fill(node, call.with) : rendered(call.with, scope)) as JsonObject);
  const name = lock === undefined ? undefined : rendered(lock, scope);
  const text = name === undefined || typeof name === 'string' ? name : JSON.stringify(name);
  // No step begins until the run is first in its trigger's queue, so no pause or time limit counts.
  const queued = (!node.parent && state.start.queue !== undefined) || undefined;
  return record({ type: 'step.opened', step: node.path, items, ...named, inputs, lock: text, queued });
}

function resumeAll(strategies: Strategies, state: RunState): Command[] {
  return [...state.nodes.values()]
    .filter((node) => !isSettled(node))
    .flatMap((node) => resume(strategies, state, node));
}

/** Whatever an unsettled node needs now. */
function resume(strategies: Strategies, state: RunState, node: Node): Command[] {
  if (!isCompound(node)) {
    if (!node.closing) return [{ do: 'dispatch', node }];
    const unreachable = [...lineage(node)].some(({ closing }) => closing?.status === 'failed' && !closing.error);
    return [{ do: 'stop', node, graceMs: unreachable ? LAST_WORDS_MS : 0 }];
  }
  const { timeoutMs } = node.item;
  const alarm: Command[] =
    timeoutMs === undefined || node.closing ? [] : [{ do: 'alarm', node, at: node.startedAt + timeoutMs }];
  return [...alarm, ...advance(strategies, state, node)];
}

function afterSettling(strategies: Strategies, state: RunState, node: Node): Command[] {
  if (!node.parent) {
    const status = node.status === 'failed' || node.status === 'cancelled' ? node.status : 'succeeded';
    return [record({ type: 'run.ended', status, error: status === 'failed' ? node.error : undefined })];
  }
  const commands = advance(strategies, state, node.parent, { settled: node.index >= 0 ? node : undefined });
  if (state.watching.size === 0) return commands;
  const watchers = [...state.watching].filter((watcher) => watcher !== node.parent);
  return [...commands, ...watchers.flatMap((watcher) => advance(strategies, state, watcher))];
}

function timedOut(node: CompoundNode): Ending {
  const { timeoutMs = 0, strategy } = node.item;
  const unmet = node.item.wraps && strategy.options?.until ? `, and "${strategy.options.until}" does not hold` : '';
  return { status: 'failed', error: { code: 'timeout', message: `${formatDuration(timeoutMs)} have passed${unmet}` } };
}
