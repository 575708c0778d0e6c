import type { Answer } from '../model/events.ts';
import { allNoted, noted } from '../model/notes.ts';
import { countsFor, isAnswered, questionOf } from '../model/state/answers.ts';
import { isSettled, type RunState } from '../model/state/state.ts';
import type { StepNotes } from '../model/stored/notes.ts';
import { type Command, close, record } from '../schedule/commands.ts';

/** What another process, or a call in this one, leaves in a run's inbox. */
export type RunMessage =
  | { readonly kind: 'cancel'; readonly by: string }
  | { readonly kind: 'prompt'; readonly step: string; readonly prompt: StepNotes[`queued ${number}`] }
  | { readonly kind: 'answer'; readonly step: string; readonly answer: Answer };

/** A message that has come too late leads to nothing. */
export function commandsFor(state: RunState, message: RunMessage): Command[] {
  const { root } = state;
  if (!root || isSettled(root)) return [];
  if (message.kind === 'cancel') {
    const error = { code: 'cancelled', message: `${message.by} cancelled the run` };
    return root.closing?.status === 'cancelled' ? [] : [close('', { status: 'cancelled', error })];
  }
  if (message.kind === 'prompt') {
    const { step, prompt: value } = message;
    const node = state.nodes.get(step);
    if (!node || isSettled(node) || !noted(node, 'listening')) return [];
    return [record({ type: 'step.noted', step, name: `queued ${allNoted(node, 'queued').length + 1}`, value })];
  }
  const { step, answer } = message;
  const node = state.nodes.get(step);
  const wait = node && questionOf(state, node);
  const isAsked =
    wait?.digest === answer.digest && !isAnswered(state, wait) && countsFor(state, wait.approvers, answer);
  return isAsked ? [record({ type: 'step.answered', step, answer })] : [];
}
