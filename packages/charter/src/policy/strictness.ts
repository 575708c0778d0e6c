import type { Decision } from '@writ/doctrine';
import { canonicalJson, type Json } from '@writ/kernel';
import type { Verdict } from './model.ts';

export const STRICTNESS: Readonly<Record<Decision, number>> = { allow: 0, ask: 1, deny: 2 };

/** `deny` beats `ask` beats `allow`. Of two equals, the first, unless only the second names approvers. All approvers stay. */
export function stricter<V extends Verdict>(a: V, b: V): V {
  const order = STRICTNESS[b.decision] - STRICTNESS[a.decision];
  const [winner, other] = order > 0 || (order === 0 && b.approvers && !a.approvers) ? [b, a] : [a, b];
  const approvers = order === 0 && other.approvers && union(winner.approvers, other.approvers);
  const overridden = other.overridden && union(winner.overridden, other.overridden);
  if (!approvers && !overridden) return winner;
  return { ...winner, ...(approvers && { approvers }), ...(overridden && { overridden }) };
}

function union<T>(a: readonly T[] = [], b: readonly T[] = []): T[] {
  return [...new Map([...a, ...b].map((each) => [canonicalJson(each as Json), each])).values()];
}
