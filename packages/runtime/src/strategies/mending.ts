import { defineStrategy, type Turn } from '@writ/engine-api';
import { isObject } from '@writ/kernel';
import * as z from 'zod';
import type { Verdict } from '../model/stored/notes.ts';

/* What an agent's `attempts` and a land's `onConflict` compile to. No file can name these, and no plugin has their names. */

const options = z.strictObject({ attempts: z.int().min(1) });

/** No agent can fix a check that cannot start, or that the sandbox has stopped. */
const NOT_FIXABLE: readonly (string | null)[] = ['not_runnable', 'sandbox_refused'];

type Ended = Pick<Turn, 'output' | 'error'>;

/** The verdicts that stand in the way, if an agent could put them all right. */
export function fixable(verdicts: readonly Verdict[]): Verdict[] {
  const blocking = verdicts.filter(({ verdict, severity }) => verdict !== 'pass' && severity === 'blocking');
  return blocking.some(({ reason }) => NOT_FIXABLE.includes(reason)) ? [] : blocking;
}

export function failedGates({ error, output }: Ended): Verdict[] {
  const verdicts = error?.code === 'gate_failed' && isObject(output) ? output.verdicts : undefined;
  return Array.isArray(verdicts) ? fixable(verdicts as Verdict[]) : [];
}

export function conflictsOf({ error, output }: Ended): string[] | undefined {
  const conflicts = error?.code === 'conflict' && isObject(output) ? output.conflicts : undefined;
  return Array.isArray(conflicts) ? conflicts.map(String) : undefined;
}

export const attempts = defineStrategy({
  name: 'writ:attempts',
  summary: 'An agent again, while its work fails its gates',
  options,
  steers: () => true,
  next({ turns, active, options }) {
    const last = turns.at(-1);
    if (active.size > 0) return {};
    const goesOn = !last || (failedGates(last).length > 0 && last.turn < options.attempts);
    return goesOn ? { start: [{ index: 0, again: true }] } : { finish: { output: last.output, error: last.error } };
  },
});

const [LAND, AGENT] = [0, 1];

export const onConflict = defineStrategy({
  name: 'writ:onConflict',
  summary: 'A land, and after a conflict an agent and the land again',
  options,
  steers: () => true,
  next({ turns, active, options, latest }) {
    const last = turns.at(-1);
    if (active.size > 0) return {};
    if (!last || (last.index === AGENT && !last.error)) return { start: [{ index: LAND, again: true }] };
    const used = latest(AGENT)?.turn ?? 0;
    // Gates that fail before any conflict are not this agent's doing.
    const needsAgent = conflictsOf(last) !== undefined || (used > 0 && failedGates(last).length > 0);
    if (needsAgent && used < options.attempts) return { start: [{ index: AGENT, again: true }] };
    return { finish: { output: last.output, error: last.error } };
  },
});
