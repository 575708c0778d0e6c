import { hasCode, toErrorData } from '@writ/kernel';
import type { Facts } from '../model/action.ts';
import type { UndoFacts } from '../model/events.ts';
import { earlierUndoFacts } from '../model/state/writes.ts';
import { withEngine } from './engine.ts';
import type { Resolved } from './resolve.ts';

/** What a write's intent keeps for its undo. A write goes ahead even if that cannot be read, and then has none. */
export async function undoFactsOf(resolved: Resolved, facts: Facts): Promise<UndoFacts | undefined> {
  const { step, key, operation, params, place } = resolved;
  const { undo } = operation;
  const where = place.tree.kind === 'checkout' ? undefined : { tree: place.tree, repo: place.repo };
  if (!undo) return undefined;
  const earlier = earlierUndoFacts(step.run.state, key, params);
  if (earlier) return earlier;
  try {
    const before =
      undo.before && (await withEngine(resolved, facts, async (context) => undo.before?.(params, context)));
    return { before: before && JSON.parse(JSON.stringify(before)), partial: undo.partial, where };
  } catch (error) {
    if (hasCode(error, 'cancelled')) throw error;
    return { lacking: toErrorData(error).message };
  }
}
