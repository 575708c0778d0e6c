import { WritError } from '@writ/kernel';
import { type Step, Waiting } from '../../../model/context.ts';
import { once } from '../../../model/notes.ts';
import type { Place } from '../../../model/place.ts';
import { callsOf, performCall } from './calls.ts';
import { askPerson } from './question.ts';
import { errorText, resultText } from './wording.ts';

/** The names of the calls that wait for a person. */
export function queuedCalls({ node }: Step): string[] {
  return callsOf(node).flatMap(({ name, status }) => (status === 'waiting' ? name : []));
}

/** Makes the queued calls again, in order, which is when the step waits. What came of each is for the agent to hear. */
export async function settleCalls(step: Step, place: Place, names: readonly string[]): Promise<string[]> {
  const results: string[] = [];
  for (const [index, name] of names.entries()) {
    const { text } = await once(step, `result ${name}`, () => settle(step, place, name, names.length - index - 1));
    results.push(text);
  }
  return results;
}

async function settle(step: Step, place: Place, name: string, behind: number): Promise<{ text: string }> {
  const call = callsOf(step.node).find((each) => each.name === name);
  if (call?.question !== undefined) {
    const { question } = call;
    return { text: `You asked: ${question}\nThe answer: ${await askPerson(step, { ...call, question })}` };
  }
  if (!call?.request) throw new WritError('internal', `the queued call ${name} is not on record`);
  const asked = `${call.label} ${resultText(step, call.request.params).slice(0, 500)}`;
  try {
    const output = await performCall(step, place, { ...call, request: call.request });
    return { text: `${asked}\nsucceeded: ${resultText(step, output)}` };
  } catch (error) {
    if (error instanceof Waiting && behind > 0) {
      const more = behind === 1 ? '1 more call is' : `${behind} more calls are`;
      throw new Waiting({ ...error.wait, message: `${error.wait.message} (${more} queued behind it)` });
    }
    if (error instanceof Waiting || step.cancel.aborted || step.deadline.aborted) throw error;
    return { text: `${asked}\nfailed: ${errorText(step, error)}` };
  }
}
