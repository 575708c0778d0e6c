import { realpathSync } from 'node:fs';
import type { Guard } from '@writ/guard';
import { type Envelope, failure } from '@writ/sdk';
import { success } from '../frame/reply.ts';

export const AGENT_ARG = { label: 'AGENT', choices: ['claude', 'codex'], many: true, optional: true } as const;

export const ownProgram = (): string => realpathSync(process.argv[1] ?? '');

export async function openGuard(): Promise<Guard> {
  return (await import('@writ/guard')).createGuard({ program: ownProgram() });
}

/** The envelope of one call of the guard. */
export function askGuard<Data>(call: (guard: Guard) => Promise<Data>): Promise<Envelope<Data>> {
  return openGuard().then(call).then(success, failure);
}

/** The same data as a failure, which sets the exit status. */
export function failing<Data>(envelope: Envelope<Data>, code: string, message: string, hint?: string): Envelope<Data> {
  return { ...envelope, ok: false, error: { code, message, hint, retryable: false } };
}
