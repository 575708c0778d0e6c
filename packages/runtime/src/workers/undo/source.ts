import type { Store } from '@writ/engine-api';
import { showSealed, WritError } from '@writ/kernel';
import { readState } from '../../journal/read.ts';
import type { RunState } from '../../model/state/state.ts';
import type { UndoNote } from '../../model/stored/notes.ts';
import { undoNotes } from './report.ts';

/** A run with all of its values, and with `[secret NAME]` for each secret. */
export async function readWhole(store: Store, run: string): Promise<RunState> {
  return (await readState(store, run, { wanted: () => true, open: showSealed })).state;
}

/** Lists an undo under the run that it undoes, before it reverses anything. Its journal says what it did. */
export async function enlist(store: Store, run: string, undo: string): Promise<void> {
  await store.records('undos').put(`${run}/${undo}`, undo);
}

/** What `writ undo` has taken back of a run, by the write's key. It throws while an undo other than `self` is under way. */
export async function undoneElsewhere(store: Store, run: string, self?: string): Promise<Map<string, UndoNote>> {
  const merged = new Map<string, UndoNote>();
  for (const { value: id } of await store.records('undos').list(`${run}/`)) {
    if (id === self) continue;
    const undo = await readWhole(store, String(id));
    if (undo.endedAt === undefined) {
      throw new WritError('conflict', `run ${id} is undoing run ${run}, and has not ended`, {
        hint: `See what it needs, or cancel it: writ show ${id}`,
      });
    }
    for (const [key, note] of undoNotes(undo))
      merged.set(key, { ...note, undone: [...(merged.get(key)?.undone ?? []), ...note.undone] });
  }
  return merged;
}
