import type { JsonObject } from '@writ/kernel';
import { canonicalJson } from '@writ/kernel';
import type { EventOf, Timed } from '../events.ts';
import type { UndoNote } from '../stored/notes.ts';
import { stepName } from './names.ts';
import type { Node, RunState, Write } from './state.ts';

/** Keeps `state.writes`. Gates, set-up and reversals are no writes to take back. */
export function foldWrite(state: RunState, node: Node, event: Timed<EventOf<'action.began' | 'action.ended'>>): void {
  const { key } = event;
  if (key === undefined) return;
  const write = state.writes.get(key);
  if (event.type === 'action.began') {
    if (event.reverses || (event.idempotent && key !== node.key)) return;
    state.writes.delete(key);
    state.writes.set(key, {
      key,
      intent: event,
      stepName: stepName(node),
      locks: locksOf(node),
      outcome: 'unknown',
      output: null,
    });
  } else if (write) {
    Object.assign(write, { outcome: event.outcome, output: event.output ?? null });
    if (event.outcome === 'failed' && !write.intent.undo?.partial) state.writes.delete(key);
  }
}

const NONE: readonly string[] = [];

function locksOf({ parent }: Node): readonly string[] {
  if (!parent) return NONE;
  const { lock } = parent.children;
  return lock === undefined ? locksOf(parent) : [...locksOf(parent), lock];
}

/** An earlier try may have changed things already, so its facts are the ones from before the write. */
export function earlierUndoFacts({ writes }: RunState, key: string, params: JsonObject) {
  const intent = writes.get(key)?.intent;
  return intent && canonicalJson(intent.params) === canonicalJson(params) ? intent.undo : undefined;
}

/** The writes of a step and of those within it, oldest first. */
export function writesWithin({ writes, notes }: RunState, { key, parent }: Node): Write[] {
  const isWithin = (write: Write) => {
    // After a reload, a write belongs to the step that has reused it.
    const holder = String(notes.get(`reused ${write.key}`) ?? write.key);
    return holder.startsWith(key) && /^(?:$|[/[#])/.test(holder.slice(key.length));
  };
  return [...writes.values()].filter((write) => !parent || isWithin(write));
}

/** What undoing this run's write has come to so far. */
export const undoingOf = ({ notes }: RunState, key: string) => notes.get(`undo ${key}`) as UndoNote | undefined;

/** Whether any of a write was taken back, so that its output must not be reused. */
export const isUndone = (state: RunState, key: string): boolean => !!undoingOf(state, key)?.undone.length;

/** Whether nothing of a write is left, so that sending it again repeats nothing. */
export const isWhollyUndone = (state: RunState, key: string): boolean => undoingOf(state, key)?.left.length === 0;

/** The run's root, if `writ undo` has taken back any of its writes since it last started. */
export const undoneRoot = ({ notes, root }: RunState) => (notes.get('undone') === root?.key ? root : undefined);
