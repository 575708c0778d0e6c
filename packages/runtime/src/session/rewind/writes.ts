import { TRANSPORTS } from '@writ/engine-api/internal';
import type { Run } from '../../model/context.ts';
import { runNoted } from '../../model/notes.ts';
import { RUN_PROGRAM } from '../../model/plan.ts';
import { isEarlierKey } from '../../model/state/reopen.ts';
import type { Intent } from '../../model/state/state.ts';
import { isUndone } from '../../model/state/writes.ts';

/** A write that has succeeded, and the step that has it now. */
export interface Written {
  readonly intent: Intent;
  /** Its own key, or that of the step which has reused it. Undefined while it is free to be reused. */
  readonly holder: string | undefined;
}

/** The writes that the run still builds on or may reuse, oldest first. */
export function standingWrites({ state }: Run): Written[] {
  const reusable = new Set(runNoted(state, 'reusable')?.map(({ key }) => key));
  return [...state.writes.values()]
    .filter(({ key }) => state.written.has(key) && !isUndone(state, key))
    .map(({ key, intent }) => ({ ...intent, key }))
    .map((intent) => ({
      intent,
      holder: reusable.has(intent.key) ? (runNoted(state, `reused ${intent.key}`) ?? undefined) : intent.key,
    }))
    .filter(({ holder }) => holder === undefined || !isEarlierKey(state, holder));
}

/** Whether the write is known by its parameters alone. What a program or an edit does rests on the files around it. */
export function isPlatformWrite({ transport, pinned, operation }: Intent): boolean {
  return !TRANSPORTS[transport].local || (pinned !== undefined && !operation.startsWith(`${RUN_PROGRAM.provider} `));
}

/** Whether a key is that of one of these steps, or of something within one. */
export function isUnder(keys: readonly string[]): (key: string) => boolean {
  const all = new Set(keys);
  return (key) => all.has('') || key.matchAll(/[/[#^]|$/g).some(({ index }) => all.has(key.slice(0, index)));
}
