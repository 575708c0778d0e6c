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
    hint: 'Look for a value that keeps growing, or a loop inside a loop over long lists. Hand large work to a program.',
  });
}

export function spendOnText(length: number): void {
  const longest = LIMITS.expressionCost * LIMITS.charactersPerUnit;
  if (length > longest) {
    left = -1;
    throw new WritError('expression', `a text of ${length} characters is over the limit of ${longest}`, {
      hint: 'If it grows in a loop, check what ends the loop. Keep large data in a file, and pass its path.',
    });
  }
  spend(length / LIMITS.charactersPerUnit);
}

export const isSpent = () => left < 0;
