import type { Decision, PlanItem, Start, Strategy, StrategyView } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Ending } from '../model/events.ts';
import { isKnownLater, knownLater } from '../model/state/later.ts';
import { nextPath } from '../model/state/paths.ts';
import { undoneCompounds, wouldRepeat } from '../model/state/reopen.ts';
import { type CompoundNode, childAt, isSettled, type Node, type RunState, sizeOf } from '../model/state/state.ts';
import { needsMet } from '../strategies/needs.ts';
import { end, wrapUp } from './closing.ts';
import { type Command, record, settle, start } from './commands.ts';
import { failure } from './ending.ts';
import { type Occasion, viewOf } from './view.ts';

/** Moves a compound on: ends it if it is complete, and otherwise starts what its strategy and its watchers choose. */
export function advance(
  strategies: ReadonlyMap<string, Strategy>,
  state: RunState,
  node: CompoundNode,
  occasion: Occasion = {},
): Command[] {
  if (isSettled(node)) return [];
  if (node.closing) return wrapUp(state, node, node.closing);
  if (!node.children.opened) return [];
  if (node.children.queued) return [{ do: 'dispatch', node }];
  try {
    const strategy = strategies.get(node.item.strategy.name);
    if (!strategy) throw new WritError('invalid', `the strategy "${node.item.strategy.name}" is no longer registered`);
    const view = viewOf(state, node, occasion);
    return node.item.strategy.steers ? steer(state, node, strategy, view) : complete(state, node, strategy, view);
  } catch (error) {
    return [end(state, node, failure(error))];
  }
}

/** Each child starts at most once, and the counters say when it is over. */
function complete(state: RunState, node: CompoundNode, strategy: Strategy, view: StrategyView): Command[] {
  const { children, item } = node;
  const unsettled = view.size - children.turns.length + children.active.size;
  if (item.completion !== undefined) {
    if (children.counted >= item.completion) return [end(state, node, { status: 'succeeded' })];
    if (children.counted + unsettled < item.completion) return [end(state, node, { status: 'failed' })];
  }

  const halted = item.failFast === true && children.failed > 0;
  const decision = halted ? {} : strategy.next(view);
  if (decision.finish || decision.add !== undefined) return carryOut(state, node, decision, []);
  const watchers = halted || !state.watching.has(node) ? [] : unstartedWatchers(node);
  const starts = new Map<number, Start>();
  for (const choice of decision.start ?? []) {
    const mayStart = !children.latest[choice.index] && view.child(choice.index).dispatch !== 'choreographed';
    if (mayStart) starts.set(choice.index, choice);
  }
  for (const index of watchers) if (!starts.has(index) && isDue(view, view.child(index))) starts.set(index, { index });
  if (starts.size > 0 || children.active.size > 0) return carryOut(state, node, decision, [...starts.values()]);

  const hopeful = watchers.filter((index) => view.child(index).dispatch === 'choreographed');
  if (hopeful.length > 0 && !view.idle) return [];
  const skipped = hopeful.filter((index) => needsMet(view, view.child(index)));
  if (skipped.length > 0) {
    return skipped.flatMap((index) => [
      start(state, node, index),
      settle(nextPath(node, index), { status: 'skipped' }),
    ]);
  }
  const succeeded = item.completion === undefined && (children.failed === 0 || (item.countsSettled && !halted));
  return [end(state, node, { status: succeeded ? 'succeeded' : 'failed' })];
}

/** The strategy starts children as often as it likes, and says itself when it is over. */
function steer(state: RunState, node: CompoundNode, strategy: Strategy, view: StrategyView): Command[] {
  const last = node.children.turns.at(-1);
  if (node.item.wraps && last && isKnownLater(last)) throw knownLater();
  const decision = strategy.next(view);
  const starts = decision.start ?? [];
  if (starts.some(({ again }) => again)) refuseRepeating(state, last);
  const restsOnOutputs = decision.newRound || decision.finish?.error || starts.some(({ bindings }) => bindings);
  if (restsOnOutputs && lastRoundIsKnownLater(node)) throw knownLater();
  const moves = decision.finish || decision.add !== undefined || starts.length > 0;
  if (!moves && view.active.size === 0 && (view.idle || !node.item.strategy.watches)) {
    throw new WritError('stalled', `the strategy "${strategy.name}" neither starts a step nor finishes`);
  }
  return moves ? carryOut(state, node, decision, starts) : [];
}

/** Once a handler has written, another try can neither build on the earlier writes nor repeat them unasked. */
function refuseRepeating(state: RunState, tried: Node | undefined): void {
  if (!tried?.error || !undoneCompounds(tried).some((compound) => wouldRepeat(state, compound))) return;
  const hint =
    'It was not tried again: its onFailure or finally has written, so the writes before that would be repeated. ' +
    'If they are safe to repeat, give each "idempotent: true".';
  throw WritError.from({ ...tried.error, hint });
}

function carryOut(state: RunState, node: CompoundNode, decision: Decision, starts: readonly Start[]): Command[] {
  const { add, finish, newRound, reason } = decision;
  if (add !== undefined) return [{ do: 'expand', node, steps: add, reason }];
  if (!finish && starts.length === 0) return [];
  const commands = reason || newRound ? [record({ type: 'step.decided', step: node.path, reason, newRound })] : [];
  if (finish) {
    const ending: Ending = {
      status: finish.error ? 'failed' : 'succeeded',
      output: finish.output,
      error: finish.error,
    };
    return [...commands, end(state, node, ending)];
  }
  if (new Set(starts.map(({ index }) => index)).size < starts.length) {
    throw new WritError('internal', `the strategy "${node.item.strategy.name}" starts one child twice at once`);
  }
  return [...commands, ...starts.map((choice) => start(state, node, choice.index, choice))];
}

function unstartedWatchers(node: CompoundNode): number[] {
  const indexes = Array.from({ length: sizeOf(node) }, (_, index) => index);
  return indexes.filter((index) => childAt(node, index).dispatch && !node.children.latest[index]);
}

function isDue(view: StrategyView, child: PlanItem): boolean {
  if (child.dispatch === 'choreographed' && !needsMet(view, child)) return false;
  return child.startWhen !== undefined && view.holds(child.startWhen);
}

function lastRoundIsKnownLater({ children }: CompoundNode): boolean {
  return children.latest.some((turn) => turn && isKnownLater(turn));
}
