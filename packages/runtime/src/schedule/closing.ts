import type { Ending } from '../model/events.ts';
import { type CompoundNode, isSettled, type RunState, sizeOf } from '../model/state/state.ts';
import { type Command, close, settle, start } from './commands.ts';
import { concluded } from './ending.ts';

/** Begins a compound's ending, and completes it in the same event if nothing is left to stop or run. */
export function end(state: RunState, node: CompoundNode, ending: Ending): Command {
  const { children, item } = node;
  const isQuiet = children.active.size === 0 && children.turns.length >= sizeOf(node);
  return isQuiet && !item.onFailure && !item.finally
    ? settle(node.path, concluded(state, node, ending))
    : close(node.path, ending);
}

/** Takes a closing compound through its last phases: stop the children, `onFailure`, `finally`, settle. */
export function wrapUp(state: RunState, node: CompoundNode, closing: Ending): Command[] {
  const { children, item } = node;
  const cancelsHandler = closing.status === 'cancelled' && children.onFailure && !isSettled(children.onFailure);
  const running = cancelsHandler && children.onFailure ? [children.onFailure] : [...children.active];
  if (running.length > 0) {
    const unaware = running.filter((child) => child.closing?.status !== 'cancelled');
    return unaware.map((child) => close(child.path, { status: 'cancelled' }));
  }

  const handler = children.finally ?? children.onFailure;
  if (handler && !isSettled(handler)) return [];
  const ending = handler ? closing : concluded(state, node, closing);
  if (children.opened && !children.queued) {
    const next = !handler && item.onFailure && ending.status === 'failed' ? 'onFailure' : 'finally';
    if (item[next] && !children[next])
      return [...(handler ? [] : [close(node.path, ending)]), start(state, node, next)];
  }
  return [settle(node.path, withHandlers(node, ending))];
}

/** A handler's failure fails a compound that had succeeded, and is added to the causes of one that had failed. */
function withHandlers({ children }: CompoundNode, ending: Ending): Ending {
  const errors = [children.onFailure, children.finally].flatMap((handler) =>
    handler?.status === 'failed' && handler.error ? [handler.error] : [],
  );
  const [first] = errors;
  if (!first) return ending;
  if (ending.status !== 'failed' || !ending.error) {
    return { ...ending, status: ending.status === 'cancelled' ? 'cancelled' : 'failed', error: first };
  }
  return { ...ending, error: { ...ending.error, failures: [...(ending.error.failures ?? []), ...errors] } };
}
