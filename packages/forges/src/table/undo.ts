import type { Reversal } from '@writ/engine-api';
import type { Naming } from './row.ts';

/** One action that takes a write back, by its name in policy, or the reason why there must be none. */
export type Removal = { readonly does: string; perform(): Promise<unknown> } | { readonly reason: string };

export const EDITED = { reason: 'somebody has edited it since' };

/** The one reversal of a write. With no removal it is undone already. */
export function reversal({ action }: Naming, subject: string, removal: Removal | null): Reversal[] {
  if (!removal) return [{ subject, state: 'undone' }];
  if ('reason' in removal) return [{ subject, state: 'left', reason: removal.reason }];
  return [{ subject, state: 'ready', action: action(removal.does, { effect: 'write' }), perform: removal.perform }];
}
