import { rmSync } from 'node:fs';
import type { Environment } from '@writ/engine-api';
import { readIfThere, stateOf } from '../disk/paths.ts';
import { writeWhole } from '../disk/write.ts';

// A file for each recorded call whose outcome is still to come, so that no other outcome opens the store.
const fileOf = (env: Environment, callId: string) => stateOf(env, 'pending', callId.replace(/\W/g, '_').slice(-200));

export function markPending(env: Environment, callId: string | undefined, entry: string): void {
  if (callId) writeWhole(fileOf(env, callId), entry);
}

/** The id of the call's entry, if it has one. */
export function takePending(env: Environment, callId: string | undefined): string | undefined {
  const entry = callId && readIfThere(fileOf(env, callId));
  if (entry) rmSync(fileOf(env, callId), { force: true });
  return entry;
}
