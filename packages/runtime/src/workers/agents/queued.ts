import type { Step } from '../../model/context.ts';
import { allNoted, logNote, note, noted } from '../../model/notes.ts';
import type { Answer } from './conversation.ts';

/* `writ continue` on a live run leaves a prompt in the step's notes, for as long as the step is listening. */

export function listen(step: Step): void {
  if (noted(step.node, 'listening') === undefined) note(step, 'listening', true);
}

/** Asks, and then gives each queued prompt a turn. It stops listening in the moment that it finds no more. */
export async function askWithQueued(
  step: Step,
  ask: (prompt: string) => Promise<Answer>,
  prompt: string,
): Promise<Answer> {
  let answer = await ask(prompt);
  for (let heard = 0; ; heard++) {
    const next = allNoted(step.node, 'queued')[heard];
    if (!next) break;
    logNote(step, `${next.by} adds: ${next.text}`);
    answer = await ask(next.text);
  }
  if (noted(step.node, 'listening')) note(step, 'listening', false);
  return answer;
}
