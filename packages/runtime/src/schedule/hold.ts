import type { Node, RunState } from '../model/state/state.ts';
import { isSettled } from '../model/state/state.ts';
import type { Command, Input } from './commands.ts';
import { close } from './commands.ts';

/* After a reload, the `approve` steps before the change ask again. Until all have their answer, nothing else moves. */

export function unanswered({ askedAgain, nodes, root }: RunState): Node[] {
  return root?.closing ? [] : askedAgain.flatMap((path) => nodes.get(path) ?? []).filter(({ met }) => !met);
}

/** The commands while those steps wait, or undefined where the input is theirs and takes its usual way. */
export function whileHeld(asking: readonly Node[], input: Input): Command[] | undefined {
  // A rejection ends the run, since the steps after it have begun already and would go on.
  const rejected = asking.find(isSettled);
  if (rejected) return [close('', { status: 'failed', error: rejected.error })];
  if (input.type === 'run.resumed') return asking.map((node) => ({ do: 'dispatch', node }));
  const isTheirs = input.type === 'finished' || ('step' in input && asking.some(({ path }) => path === input.step));
  return isTheirs ? undefined : [];
}
