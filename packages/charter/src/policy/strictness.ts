import type { Decision } from '@writ/doctrine';
import type { Verdict } from './model.ts';

export const STRICTNESS: Readonly<Record<Decision, number>> = { allow: 0, ask: 1, deny: 2 };

/** `deny` beats `ask` beats `allow`. Of two equals, the first. */
export function stricter(a: Verdict, b: Verdict): Verdict {
  return STRICTNESS[b.decision] > STRICTNESS[a.decision] ? b : a;
}
