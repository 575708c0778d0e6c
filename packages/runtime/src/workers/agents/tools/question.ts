import { digest, type JsonObject } from '@writ/kernel';
import { type Step, Waiting } from '../../../model/context.ts';
import { type Call, recordCall } from './calls.ts';

/** Returns what a person has answered. Until then it throws `Waiting`. */
export async function askPerson(step: Step, call: Call & { readonly question: string }): Promise<string> {
  const { run, node } = step;
  // A step that is started anew must not find its old answers.
  const bound = digest({ question: call.name, step: node.path, started: node.startedAt });
  const answer = await recordCall(step, call, async () => {
    const given = run.state.answers.get(bound);
    if (given?.kind !== 'done') throw new Waiting({ reason: 'question', message: call.question, digest: bound });
    const { text, data } = given.output as JsonObject;
    return { by: given.by, text: [text, data === undefined ? '' : JSON.stringify(data)].filter(Boolean).join('\n') };
  });
  return run.credentials.secrets.mask(String((answer as JsonObject).text));
}
