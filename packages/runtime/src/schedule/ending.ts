import { type ErrorData, type Json, toErrorData, WritError } from '@writ/kernel';
import type { Ending } from '../model/events.ts';
import { isKnownLater, knownLater } from '../model/state/later.ts';
import { stepName } from '../model/state/names.ts';
import { shownPath } from '../model/state/paths.ts';
import { isTrue, rendered } from '../model/state/scope.ts';
import { type CompoundNode, type Node, type RunState, sizeOf } from '../model/state/state.ts';

/** How many causes one error lists. The steps themselves keep all of them. */
const CAUSES = 100;

/** The ending for something thrown. */
export function failure(thrown: unknown): Ending {
  const error = toErrorData(thrown);
  const output = thrown instanceof WritError ? thrown.output : undefined;
  return { status: isKnownLater({ error }) ? 'succeeded' : 'failed', output, error };
}

/** Says which step an error came from, unless it already says. */
export function withCause(node: Node, ending: Ending): Ending {
  const { error } = ending;
  if (!error || error.step !== undefined) return ending;
  const name = stepName(node);
  const place = { position: error.position ?? node.item.position, step: shownPath(node.path) };
  return { ...ending, error: { ...error, ...place, ...(name && { stepName: name }) } };
}

/** Checks a success against the step's `expect`. A step that fails the check keeps its output. */
export function checked(state: RunState, node: Node, ending: Ending): Ending {
  if (ending.status !== 'succeeded' || ending.error || !node.item.expect) return withCause(node, ending);
  const scope = { state, node, bindings: { output: ending.output ?? null } };
  const failures = node.item.expect.flatMap(({ that, message, position }): ErrorData[] => {
    try {
      if (isTrue(that, scope)) return [];
      const text = message === undefined ? `expected ${that}` : String(rendered(message, scope));
      return [{ code: 'expectation_failed', message: text, position }];
    } catch (thrown) {
      const error = toErrorData(thrown);
      if (isKnownLater({ error })) return [];
      return [{ code: 'expectation_failed', message: `expected ${that}, but ${error.message}`, position }];
    }
  });
  const [first] = failures;
  if (!first) return ending;
  const error = { ...first, message: failures.map(({ message }) => message).join('; '), failures };
  return withCause(node, { status: 'failed', output: ending.output, error });
}

/** A compound's ending in full, once its children have stopped. */
export function concluded(state: RunState, node: CompoundNode, ending: Ending): Ending {
  if (ending.status === 'cancelled') return ending;
  if (isKnownLater(ending)) return ending;
  try {
    if (ending.status === 'succeeded') {
      return checked(state, node, {
        ...ending,
        output: ending.output === undefined ? outputOf(state, node) : ending.output,
      });
    }
    const output = ending.output ?? (node.item.each || node.item.wraps ? childOutput(node) : null);
    return withCause(node, { ...ending, output, error: ending.error ?? causeOf(node) });
  } catch (thrown) {
    return withCause(
      node,
      ending.status === 'failed' ? { ...ending, error: ending.error ?? causeOf(node) } : failure(thrown),
    );
  }
}

function outputOf(state: RunState, node: CompoundNode): Json {
  const { output, outputPosition: position } = node.item;
  if (output === undefined) return childOutput(node);
  try {
    return rendered(output, { state, node });
  } catch (thrown) {
    throw WritError.from({ position, ...toErrorData(thrown) });
  }
}

function childOutput(node: CompoundNode): Json {
  const { item, children } = node;
  if (item.completion === 1) return known(children.winner);
  if (item.wraps) return known(children.turns.findLast((turn) => turn.index === 0 && turn.status !== 'cancelled'));
  if (!children.items) return known(item.strategy.steers ? children.turns.at(-1) : children.latest[sizeOf(node) - 1]);
  return children.items.map((_, index) => {
    const turn = children.latest[index];
    return turn?.status === 'succeeded' ? known(turn) : null;
  });
}

function known(turn: Node | undefined): Json {
  if (turn && isKnownLater(turn)) throw knownLater();
  return turn?.output ?? null;
}

/** One failed child's error is the compound's own. Several are listed. */
function causeOf(node: CompoundNode): ErrorData {
  const { completion } = node.item;
  const failed = node.children.turns.filter((turn) => turn.status === 'failed' && (!turn.met || completion));
  const errors = failed.flatMap(({ error }) => (error ? [error] : []));
  const [first] = errors;
  if (first && errors.length === 1 && completion === undefined) return first;
  const [size, noun] = [sizeOf(node), node.item.each ? 'items' : 'steps'];
  const skipped = node.children.turns.filter(({ status }) => status === 'skipped').length;
  const others = skipped > 0 ? `${skipped} of ${size} ${noun} did not apply` : `the list holds ${size}`;
  const tally = first || completion === undefined ? `${errors.length} of ${size} ${noun} failed` : others;
  const shared = first && errors.every(({ code }) => code === first.code) ? first.code : 'failed';
  const message = completion === undefined ? tally : `${completion} had to succeed, and ${tally}`;
  return { code: shared, message, failures: errors.slice(0, CAUSES) };
}
