import { WritError } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import type { UndoPreview } from '../model/views.ts';
import type { SessionOptions } from '../session/session.ts';
import type { NewRun } from '../session/start.ts';
import { reportOf, undoNotes } from '../workers/undo/report.ts';
import { rehearse } from './rehearse.ts';

/** What an undo would do, found with reads alone. */
export async function previewUndo(parts: Parts, request: NewRun, options: SessionOptions): Promise<UndoPreview> {
  const { run, error } = await rehearse(parts, request, options);
  if (error) throw WritError.from(error);
  const notes = undoNotes(run.state).map(([, note]) => note);
  // A newer write, which is still there now, may be all that stands in an older one's way. Git's writes build on each other.
  const covers = new Set<string>();
  const parted = notes.map((note) => {
    const thing = (subject: string) => (note.operation.startsWith('git ') ? 'git' : subject);
    const later = note.left.filter(({ subject }) => covers.has(thing(subject)));
    for (const { subject, action } of note.undone) if (action) covers.add(thing(subject));
    return [
      { ...note, left: note.left.filter((each) => !later.includes(each)) },
      { ...note, left: later },
    ] as const;
  });
  const later = reportOf(parted.map(([, note]) => note)).left.map(({ reason: _, ...row }) => row);
  return run.credentials.secrets.mask({ ...reportOf(parted.map(([note]) => note)), later });
}
