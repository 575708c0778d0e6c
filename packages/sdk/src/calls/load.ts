import type { Call } from './call.ts';
import type { CALLS } from './table.ts';

export type CallName = keyof typeof CALLS;

/** The SDK's calls as a table, each with schemas for its request and reply. It is what a server is built from. */
export async function loadCalls(): Promise<Readonly<Record<CallName, Call>>> {
  return (await import('./table.ts')).CALLS;
}
