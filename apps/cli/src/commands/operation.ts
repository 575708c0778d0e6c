import { didYouMean, WritError } from '@writ/sdk';
import { selector } from '@writ/sdk/internal';
import { reportedJob } from '../ci/job.ts';
import { drive } from '../drive/drive.ts';
import type { Reply, Session } from '../frame/command.ts';
import { takeSwitch, usageError } from '../frame/parse.ts';
import { takeFlag } from './operation-flags.ts';

/** A command line that starts with a provider. The words after it belong to the operation, and are passed as they are. */
export async function runOperation(words: readonly string[], session: Session): Promise<Reply> {
  const [yes, line] = takeSwitch(words, '--yes');
  const [wantsHelp, [provider = '', ...args]] = takeSwitch(line, '--help', '-h');
  if (wantsHelp || args.length === 0) {
    const { explain, searchAll } = await import('./operation-help.ts');
    if (line[0] !== provider && (await isQuestion(provider, args, session)))
      return searchAll(session.writ, [provider, ...args].join(' '));
    await checkProvider(provider, session);
    return explain(session.writ, provider, args, line[1] === args[0] || line[0] !== provider);
  }
  const [select, others] = await takeFlag('select', session.writ, provider, args);
  const [override, own] = await takeFlag('override', session.writ, provider, others);
  const narrow = select === undefined ? undefined : selector(select).run;
  const result = await drive(
    session,
    (options) =>
      session.writ.run({ operation: provider, args: own, reported: reportedJob(process.env), yes, override }, options),
    'none',
    narrow,
  );
  if (result.envelope.data === null) await checkProvider(provider, session);
  return result;
}

/** A first word that is no provider is more likely a slip for a command, or a capability, than a missing plugin. */
async function checkProvider(word: string, session: Session): Promise<void> {
  const { writ, commands } = session;
  const providers = await providersOf(session);
  if (providers.includes(word)) return;
  const message = `"${word}" is neither a command nor a provider`;
  if ((await writ.describe({ name: word })).ok)
    throw new WritError('invalid', message, { hint: `To run that capability: writ run ${word}` });
  throw usageError(message, undefined, didYouMean(word, [...Object.keys(commands), ...providers]));
}

async function providersOf({ writ }: Session): Promise<string[]> {
  const listed = await writ.providers();
  if (!listed.ok) throw WritError.from(listed.error);
  return listed.data.providers.map(({ name }) => name);
}

/** Words after a leading `--help` are a question, unless they start with a provider or are one misspelled name. */
async function isQuestion(first: string, others: readonly string[], session: Session): Promise<boolean> {
  const providers = await providersOf(session);
  if (providers.includes(first)) return false;
  return others.length > 0 || !didYouMean(first, [...Object.keys(session.commands), ...providers]);
}
