import { formatDuration, WritError } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import { allNoted, note, noted } from '../../model/notes.ts';
import type { Node } from '../../model/state/state.ts';
import { attempts, onConflict } from '../../strategies/mending.ts';
import { withTimeLimit } from '../time-limit.ts';

/* Each attempt of an agent is a turn of a compound. Together they are one task, one conversation and one budget. */

const SHARED = ['task', 'agent', 'model', 'fallbacks', 'before', 'conversation', 'usage', 'duration'] as const;

export function previousAttempt({ parent, earlier }: Node): Node | undefined {
  return [attempts.name, onConflict.name].includes(parent?.item.strategy.name ?? '') ? earlier : undefined;
}

/** A step's attempts up to this one, the first first. */
export function attemptsUpTo(node: Node | undefined): Node[] {
  return node ? [...attemptsUpTo(previousAttempt(node)), node] : [];
}

/** The finished turns of those attempts. */
export const turnsUpTo = (node: Node | undefined) => attemptsUpTo(node).flatMap((each) => allNoted(each, 'turn'));

/** Does an attempt's work with the notes of the one before it, and in the time that is left. */
export async function asAttempt<T>(step: Step, work: (step: Step) => Promise<T>): Promise<T> {
  const { run, node } = step;
  const previous = previousAttempt(node);
  for (const name of SHARED) {
    const value = previous?.notes?.get(name);
    if (value !== undefined && !node.notes?.has(name)) run.record({ type: 'step.noted', step: node.path, name, value });
  }
  const { timeoutMs } = node.item;
  if (timeoutMs === undefined) return work(step);

  const { clock } = run.parts;
  const [before, from] = [noted(previous, 'worked') ?? 0, clock.now()];
  const late = new WritError('timeout', `timed out after ${formatDuration(timeoutMs)}`, { retryable: true });
  try {
    return await withTimeLimit(step, Math.max(0, timeoutMs - before), late, work);
  } finally {
    note(step, 'worked', before + clock.now() - from);
  }
}
