import { WritError } from '@writ/kernel';
import { userOf } from '@writ/kernel/internal';
import { gitFor } from '../disk/git.ts';
import { withStore } from '../disk/store.ts';
import type { Options } from '../model/options.ts';
import { type Restored, restore } from '../saved/restore.ts';
import { copiesOf, readSaved } from '../saved/save.ts';
import { findEntry, holding, readHistory } from './journal.ts';

export type UndoRequest = { readonly id: string; readonly dryRun?: boolean };

/** Brings back the work that was saved before a call. */
export function undo(options: Options, { id: given, dryRun = false }: UndoRequest): Promise<Restored & { id: string }> {
  const { env } = options;
  return withStore(options, async (store) => {
    const id = await findEntry(store, given);
    return holding(store, id, false, async (add) => {
      const { judged, later } = await readHistory(store, id);
      const hint = 'The guard restores only local work. See what it saved: writ guard log';
      if (!judged.saved) throw new WritError('invalid', `nothing was saved for ${id}`, { hint });
      const saved = readSaved(env, id);
      if (!saved)
        throw new WritError('not_found', `the work saved for ${id} is gone`, {
          hint: 'It is kept for 30 days, on the machine where it was saved.',
        });

      const result: Restored = { undone: [], left: [] };
      if (later.some((event) => event.type === 'guard.undone' && event.left === 0)) return { id, ...result };
      const git = gitFor(env);
      const endedAt = later.find(({ type }) => type === 'guard.reported')?.at;
      for (const [index, work] of saved.entries())
        await restore(work, { git, copies: copiesOf(env, id, index), endedAt, dryRun, result });
      const { undone, left } = result;
      if (!dryRun && undone.length + left.length > 0)
        await add({ type: 'guard.undone', by: userOf(env), undone: undone.length, left: left.length });
      return { id, ...result };
    });
  });
}
