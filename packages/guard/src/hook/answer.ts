import { type Question, type Report, readMessage } from '../agents/message.ts';
import { answerText } from '../agents/protocol.ts';
import { type GuardOptions, type Options, withDefaults } from '../model/options.ts';
import { within } from './deadline.ts';
import { takePending } from './pending.ts';
import { isHarmless } from './quick.ts';

/** Well within the timeout that `install` sets, after which an agent would go ahead. */
const DEADLINE_MS = 20_000;

/**
 * Answers one hook call: the text for standard output, which is empty if the guard has no objection.
 * It never throws, since an agent runs a call whose hook fails. Only what is not plainly harmless loads the rest.
 */
export async function answerHook(agent: string, input: string, given: GuardOptions = {}): Promise<string> {
  try {
    const options = withDefaults(given);
    const message = readMessage(agent, input, options);
    if (!message) return '';
    if ('outcome' in message) return await noteOutcome(message, options);
    return (await isHarmless(message, options)) ? '' : await decideInTime(message, options);
  } catch (error) {
    const why = error instanceof Error ? error.message : String(error);
    const remedy = 'Try once more. If it fails again, tell the user, who can run: writ guard status';
    return answerText(
      'deny',
      `Writ's guard could not judge this call, so it was not run: ${why.slice(0, 500)}\n${remedy}`,
    );
  }
}

async function decideInTime(question: Question, options: Options): Promise<string> {
  const { decide } = await import('./decide.ts');
  return within(DEADLINE_MS, 'judging it', decide(question, options));
}

async function noteOutcome({ callId, outcome }: Report, options: Options): Promise<string> {
  try {
    const id = takePending(options.env, callId);
    if (id) await (await import('./decide.ts')).report(id, outcome, options);
  } catch {
    // The call has happened, so there is nothing to refuse. Its entry shows no outcome.
  }
  return '';
}
