import { didYouMean } from '@writ/sdk';
import { COMMANDS } from '../commands/table.ts';
import type { Reply, Session } from '../frame/command.ts';
import { findCommand, subcommandsOf } from '../frame/lookup.ts';
import { parse, takeSwitch, usageError } from '../frame/parse.ts';
import { reply, success } from '../frame/reply.ts';
import { VERSION } from '../launch/versions.ts';
import { withServer } from '../remote/on-server.ts';

export type Work = (session: Session) => Promise<Reply | undefined>;

const help = () => import('./help.ts');

/** Works out what a command line asks for, and does none of it. Throws `invalid` if it does not parse. */
export async function route(words: readonly string[]): Promise<Work> {
  const [wantsHelp, rest] = takeSwitch(words, '--help', '-h');
  const [first, second] = rest;
  if (first === undefined) return (await help()).overview;
  if (first === 'help') return route(['--help', ...rest.slice(1)]);
  if (['--version', '-v', 'version'].includes(first))
    return async () => reply(success({ version: VERSION }), () => VERSION);

  const found = findCommand(COMMANDS, rest);
  if (found) {
    const { default: command } = await found.load();
    if (wantsHelp) return async () => (await help()).commandHelp(found, command);
    const call = parse(found.name, command, found.words);
    return (session) => command.run(call, session);
  }

  const choices = subcommandsOf(COMMANDS, first);
  if (choices.length > 0) {
    if (wantsHelp) return async () => (await help()).groupHelp(first);
    const message = second ? `${first} has no command "${second}"` : `${first} needs one of: ${choices.join(', ')}`;
    throw usageError(message, first, second && didYouMean(second, choices));
  }

  if (first.startsWith('-') && first !== '--yes') {
    const guess = didYouMean(first, ['--help', '--version', '--json', ...Object.keys(COMMANDS)]);
    throw usageError(`expected a command, but got "${first}"`, undefined, guess);
  }
  return async (session) => {
    const { runOperation } = await import('../commands/operation.ts');
    // An operation may have a `--server` of its own, so only the variable counts.
    return withServer(session, undefined, (chosen) => runOperation(words, chosen));
  };
}
