import { type Command, type CommandHost, fileChanges, hasTable, isRead, readShell, requestsOf } from '@writ/commands';
import type { Question } from '../agents/message.ts';
import { recallMemo } from '../disk/memo.ts';
import { readIfThere } from '../disk/paths.ts';
import type { Options } from '../model/options.ts';
import { wordsForWrit } from '../model/own-command.ts';

/** Whether a call is certain to pass unrecorded. It starts no program and loads no policy, so a `false` means nothing. */
export async function isHarmless({ call, directory, startedIn }: Question, options: Options): Promise<boolean> {
  const watched = recallMemo({ ...options, cwd: startedIn });
  if (!watched || watched.ruled.includes('*')) return false;
  const { known, ruled } = watched;
  if ('files' in call) return !ruled.includes('files') && call.files.every(({ access }) => access === 'read');

  let isComplete = true;
  const host: CommandHost = {
    env: options.env,
    readFile: async (path) => readIfThere(path),
    async run() {
      isComplete = false;
      return undefined;
    },
  };
  const { commands, unreadable } = await readShell(call.line, { directory, env: options.env, host });
  const isKnown = (command: Command) =>
    command.kind === 'program' && (known.includes(command.program) || hasTable(command.program) || requestsOf(command));
  const passes = (command: Command) =>
    !ruled.includes(command.program) &&
    (isRead(command) || !(isKnown(command) || fileChanges(command).length > 0 || wordsForWrit(command, options)));
  return isComplete && unreadable.every(({ kind }) => kind === 'file') && commands.every(passes);
}
