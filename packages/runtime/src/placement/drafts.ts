import type { Json } from '@writ/kernel';
import { isObject } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import { keepTree, keptTree } from './kept.ts';

/** After `git draft`, and after sending that draft, primary holds no work that the run's end must commit. */
export function noteDraft({ run }: Step, place: Place, operation: string, output: Json): void {
  if (place.tree.kind !== 'primary' || !isObject(output)) return;
  const commit = typeof output.commit === 'string' ? output.commit : undefined;
  if (operation === 'git draft') keepTree(run, place, { draft: commit ?? null, accounted: true });
  if (operation === 'git propose' && commit === keptTree(run, place)?.draft) keepTree(run, place, { accounted: true });
}
