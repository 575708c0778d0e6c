import { shownPath } from '../../model/state/paths.ts';
import type { RunState } from '../../model/state/state.ts';
import { undoingOf } from '../../model/state/writes.ts';
import type { UndoNote } from '../../model/stored/notes.ts';
import type { UndoReport } from '../../model/views.ts';

const PREFIX = 'undo ';

/** What a run has noted of each write that it, or its rollback, set out to undo, by the write's key. */
export function undoNotes({ notes }: RunState): [string, UndoNote][] {
  return [...notes].flatMap(([name, note]) =>
    name.startsWith(PREFIX) ? [[name.slice(PREFIX.length), note as UndoNote]] : [],
  );
}

export function reportOf(notes: readonly UndoNote[]): UndoReport {
  const rows = <List extends 'undone' | 'left'>(list: List) =>
    notes.flatMap(({ step, stepName, operation, ...note }) =>
      note[list].map((each) => ({ step, ...(stepName && { stepName }), operation, ...each })),
    ) as unknown as UndoReport[List];
  return { undone: rows('undone'), left: rows('left') };
}

/** Undefined for a run that has undone nothing, and is no undo. A write that its step has since made again is left out. */
export function undoReport(state: RunState): UndoReport | undefined {
  const all = undoNotes(state);
  const latest = new Map(
    all.length > 0 ? state.writes.values().map((write) => [shownPath(write.intent.step), write]) : [],
  );
  const isMadeAgain = (key: string, { step }: UndoNote) => {
    const { key: newest = key } = latest.get(step) ?? {};
    return state.writes.has(key) && !undoingOf(state, newest);
  };
  const notes = all.flatMap(([key, note]) => (isMadeAgain(key, note) ? [] : [note]));
  return notes.length > 0 || state.plan.undoes ? reportOf(notes) : undefined;
}
