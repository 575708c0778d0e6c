import { didYouMean, WritError } from '@writ/sdk';
import { reportedJob } from '../ci/job.ts';
import { drive } from '../drive/drive.ts';
import type { Reply, Session } from '../frame/command.ts';
import { takeSwitch, usageError } from '../frame/parse.ts';
import { reply } from '../frame/reply.ts';
import { renderOperation, renderOperations } from '../render/operations.ts';

/** A command line that starts with a provider. The words after it belong to the operation, and are passed as they are. */
export async function runOperation(words: readonly string[], session: Session): Promise<Reply> {
  const [yes, line] = takeSwitch(words, '--yes');
  const [wantsHelp, [provider = '', ...args]] = takeSwitch(line, '--help', '-h');
  if (wantsHelp || args.length === 0) {
    await checkProvider(provider, session);
    return explain(provider, args, line[1] === args[0], session);
  }
  const result = await drive(
    session,
    (options) => session.writ.run({ operation: provider, args, reported: reportedJob(process.env), yes }, options),
    'none',
  );
  if (result.envelope.data === null) await checkProvider(provider, session);
  return result;
}

/** The help of the operation that the words name, or else the operations that match them. */
async function explain(provider: string, words: string[], mayBeName: boolean, { writ }: Session): Promise<Reply> {
  if (mayBeName && words.length > 0) {
    const described = await writ.operation({ name: [provider, ...words].join(' ') });
    if (described.ok) return reply(described, renderOperation);
  }
  const search = words.join(' ') || undefined;
  const found = await writ.operations({ provider, search });
  if (search && found.data?.total === 0)
    throw usageError(`${provider} has no operation that matches "${search}"`, provider);
  return reply(found, ({ operations, total }) => renderOperations(provider, operations, total));
}

/** A first word that is no provider is more likely a slip for a command, or a capability, than a missing plugin. */
async function checkProvider(word: string, { writ, commands }: Session): Promise<void> {
  const listed = await writ.providers();
  if (!listed.ok) throw WritError.from(listed.error);
  const providers = listed.data.providers.map(({ name }) => name);
  if (providers.includes(word)) return;
  const message = `"${word}" is neither a command nor a provider`;
  if ((await writ.describe({ name: word })).ok)
    throw new WritError('invalid', message, { hint: `To run that capability: writ run ${word}` });
  throw usageError(message, undefined, didYouMean(word, [...Object.keys(commands), ...providers]));
}
