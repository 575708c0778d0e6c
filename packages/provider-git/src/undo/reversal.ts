import type { Reversal } from '@writ/engine-api';

export const undone = (subject: string): Reversal => ({ subject, state: 'undone' });

export const left = (subject: string, reason: string): Reversal => ({ subject, state: 'left', reason });

/** It takes back only what the run made, so it is a `write` even where it removes a ref. */
export function ready(
  subject: string,
  operation: string,
  perform: () => Promise<unknown>,
  resource?: string,
): Reversal {
  return { subject, state: 'ready', action: { operation, effect: 'write', resource }, perform };
}
