import { WritError } from '@writ/kernel';
import { LIMITS } from '../limits.ts';

// Evaluation is synchronous and never nested, so one meter serves all.
let left = 0;

export function startMeter(): void {
  left = LIMITS.expressionCost;
}

export function spend(units: number): void {
  left -= units;
  if (left >= 0) return;
  throw new WritError('expression', `the expression needs more than the limit of ${LIMITS.expressionCost} operations`, {
    hint: 'Avoid a loop inside a loop over long lists, or hand the work to a program.',
  });
}

export const spendOnText = (length: number) => spend(length / LIMITS.charactersPerUnit);
export const isSpent = () => left < 0;
