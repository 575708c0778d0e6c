import { type Command, type FileChange, fileChanges, isKnown, type Reading, readShell, showWord } from '@writ/commands';
import { isWithin } from '@writ/kernel/internal';
import type { FoundAction } from '@writ/runtime';
import { findActions, verdictOnFound } from '@writ/runtime/internal';
import { statOf } from '../disk/paths.ts';
import { wordsForWrit } from '../model/own-command.ts';
import { type Context, withProvidersFor } from './context.ts';
import { defaultFor } from './defaults.ts';
import { lossesOfGit } from './discards.ts';
import { type Judged, judgeChange } from './files.ts';
import { type Default, decideByName, decideOn, type Finding } from './finding.ts';
import { judgeOwnCommand } from './own.ts';
import type { Places } from './places.ts';

export async function judgeLine(given: Context, places: Places, line: string, directory: string): Promise<Judged[]> {
  const reading = await readShell(line, { directory, env: given.env, host: given.host });
  const context = await withProvidersFor(given, reading);
  const { classifier } = context;
  const { providers, lines } = classifier;
  const found = await findActions(
    { providers, host: classifier.host, root: lines.root, tables: lines.tables },
    reading,
  );
  const own = reading.commands.flatMap((command) => {
    const words = wordsForWrit(command, context);
    const judged = words && judgeOwnCommand(words);
    return judged ? [decideByName(context, ...judged)] : [];
  });
  const usesFind = reading.commands.some(({ program }) => program === 'find');
  return [
    ...found.map((each) => judgeFound(context, each, found)),
    ...reading.commands.flatMap(changesOf).map((change) => judgeChange(context, places, change, usesFind)),
    ...[...own, ...unreadableIn(context, reading)].map((finding) => ({ finding, losses: [] })),
  ];
}

function judgeFound({ classifier, user }: Context, found: FoundAction, line: readonly FoundAction[]): Judged {
  const { effect, resource, detail } = found.classified;
  const { losses, unsaved } = lossesOfGit(found, line);
  const base: Default = unsaved ? { decision: 'ask', because: unsaved } : defaultFor(found);
  const usual =
    found.classified.unclear && detail && base.decision !== 'pass'
      ? { ...base, because: `${base.because}: ${detail}` }
      : base;
  // The reason is the guard's own, so the classifier's detail is not added to it.
  const plain = { ...found, classified: { ...found.classified, detail: undefined } };
  const finding = decideOn({ action: found.name, effect, resource }, usual, (how) =>
    verdictOnFound(classifier, plain, { actor: 'agent', by: user, ...how }),
  );
  return { finding: { ...finding, found }, losses };
}

/** A copy lists both its target and the name inside it. If the target is a folder, only the second is meant. */
function changesOf(command: Command): FileChange[] {
  const changes = fileChanges(command);
  const overwritten = changes.filter(({ change }) => change === 'overwrite').map(({ path }) => showWord(path));
  const isFolderOfAnother = (path: string) =>
    statOf(path)?.isDirectory() && overwritten.some((other) => other !== path && isWithin(other, path));
  return changes.filter(({ path, change }) => !(change === 'overwrite' && isKnown(path) && isFolderOfAnother(path)));
}

/** A script file or an unknown program is like any program that Writ does not know. */
function unreadableIn(context: Context, { unreadable }: Reading): Finding[] {
  const { claimed } = context.charter;
  return unreadable
    .filter(
      ({ kind, program = '' }) =>
        kind === 'syntax' || kind === 'limit' || (kind === 'unknown' && claimed.includes(program)),
    )
    .map(({ why }) =>
      decideByName(
        context,
        { action: 'command run', effect: 'write' },
        {
          decision: 'ask',
          because: `cannot be read in full: ${why}`,
          instead: 'Or split it into simpler lines.',
          fixed: true,
        },
      ),
    );
}
