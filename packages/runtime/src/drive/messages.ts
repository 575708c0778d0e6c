import type { Answer } from '../model/events.ts';
import { countsFor, isAnswered, questionOf } from '../model/state/answers.ts';
import { isSettled, type RunState } from '../model/state/state.ts';
import { type Command, close, record } from '../schedule/commands.ts';

/** What another process, or a call in this one, leaves in a run's inbox. */
export type RunMessage =
  | { readonly kind: 'cancel'; readonly by: string }
  | { readonly kind: 'answer'; readonly step: string; readonly answer: Answer };

/** A message that has come too late leads to nothing. */
export function commandsFor(state: RunState, message: RunMessage): Command[] {
  const { root } = state;
  if (!root || isSettled(root)) return [];
  if (message.kind === 'cancel') {
    const error = { code: 'cancelled', message: `${message.by} cancelled the run` };
    return root.closing?.status === 'cancelled' ? [] : [close('', { status: 'cancelled', error })];
  }
  const { step, answer } = message;
  const node = state.nodes.get(step);
  const wait = node && questionOf(state, node);
  const isAsked =
    wait?.digest === answer.digest && !isAnswered(state, wait) && countsFor(state, wait.approvers, answer);
  return isAsked ? [record({ type: 'step.answered', step, answer })] : [];
}
