import type { Charter } from '@writ/charter';
import { type Json, WritError } from '@writ/kernel';
import type { Plan } from '../plan.ts';
import type { StoredCharter } from './charter.ts';
import type { Listed } from './fields.ts';
import type { StoredPlan } from './plan.ts';

/**
 * `format` is the version of a run's plan, charter and notes. Format 1 has no mark, and only gains optional fields.
 * The types in memory match it today. Where one departs from it, the functions below must map between the two.
 */
export type Pinned = { readonly format?: number; readonly plan: Json; readonly charter: Json };

export function pin(plan: Plan, { capabilities: _, triggers: __, access: ___, ...charter }: Charter): Pinned {
  const storedPlan: StoredPlan & Listed<Plan, StoredPlan> = plan;
  const storedCharter: StoredCharter & Listed<typeof charter, StoredCharter> = charter;
  return { plan: storedPlan as Json, charter: { ...storedCharter, ...UNUSED } };
}

export const pinnedPlan = (start: Pinned): Plan => readable(start).plan as StoredPlan;

/** Exported only for Writ's own packages. */
export const pinnedCharter = (start: Pinned): Charter => ({ ...(readable(start).charter as StoredCharter), ...UNUSED });

/** A run that has begun has no use for these. */
const UNUSED = { capabilities: {}, triggers: {} };

function readable(start: Pinned): Pinned {
  if ((start.format ?? 1) === 1) return start;
  throw new WritError('store_newer', `this run was written by a newer Writ (format ${start.format})`, {
    hint: 'Upgrade Writ.',
  });
}
