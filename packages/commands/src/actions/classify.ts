import type { Classified, Effect, ProgramContext } from '@writ/engine-api';
import type { Command, Reading } from '../command.ts';
import { fill, isKnown, showWord, textOf, type UnknownWord, type Word } from '../word.ts';

type Classifier = (
  args: readonly string[],
  context: ProgramContext,
) => Promise<readonly Classified[]> | readonly Classified[];

/** An action of a command. One that is only `possible` is what an unknown value could make of it. */
export type CommandAction = Classified & { readonly possible?: boolean };

/** Stands for an unknown value. Whatever turns out to contain it is unknown too. */
export const STAND_IN = 'writ0unknown';

/** What an unknown word could add, at its worst. */
const FLAGS = ['--force', '--hard', '--destroy'];
const FORCED_REF = `+${STAND_IN}`;
/** Further unknown words are tried all at once. */
const TRIED_APART = 4;

const EFFECTS: readonly Effect[] = ['read', 'write', 'destroy'];

export function gravity({ effect }: Pick<Classified, 'effect'>): number {
  return EFFECTS.indexOf(effect);
}

export function withStandIns(word: Word): string {
  return fill(word, () => STAND_IN);
}

/**
 * What a classifier says of a command. Each unknown word is tried as a harmless name, and then as the worst that it could
 * be. An action that only the second reading causes is marked `possible` and `unclear`.
 */
export async function classifyCommand(
  command: Command,
  reading: Reading,
  classifier: Classifier,
): Promise<CommandAction[]> {
  const args = command.words.slice(1);
  const context = contextOf(command, reading);
  const actions: CommandAction[] = (await classifier(args.map(withStandIns), context)).map(withoutStandIns);
  const open = args.filter(
    (word): word is UnknownWord => !isKnown(word) && !word.plain && (word.splits || word.prefix === ''),
  );
  const groups = [...open.slice(0, TRIED_APART).map((word) => [word]), open.slice(TRIED_APART)];
  for (const group of groups.filter(({ length }) => length > 0)) {
    for (const worst of [FORCED_REF, ...FLAGS]) {
      const words = args.flatMap((word) =>
        !isKnown(word) && group.includes(word) ? atWorst(word, worst) : withStandIns(word),
      );
      const detail = `${group.map(showWord).join(' or ')} is only known when the line runs`;
      for (const action of (await classifier(words, context)).map(withoutStandIns)) {
        const isNew =
          actions.every((each) => gravity(each) < gravity(action)) ||
          (action.discards && !actions.some((each) => each.discards));
        if (isNew) actions.push({ ...action, possible: true, unclear: true, detail });
      }
    }
  }
  return actions;
}

function atWorst(word: UnknownWord, worst: string): string[] {
  return word.splits ? [withStandIns(word), worst] : [worst];
}

function contextOf(command: Command, { commands }: Reading): ProgramContext {
  const earlier = commands.slice(0, commands.indexOf(command)).filter(({ kind }) => kind === 'program');
  return {
    directory: textOf(command.directory),
    input: command.input,
    get earlier() {
      const needed = new Set(command.needs);
      return earlier.map((each) => ({
        argv: [each.program, ...each.words.slice(1).map(textOf)],
        directory: textOf(each.directory),
        succeeded: needed.has(each),
      }));
    },
  };
}

export function withoutStandIns(action: Classified): Classified {
  const known = (text: string | undefined) => (text?.includes(STAND_IN) ? undefined : text);
  if (!JSON.stringify(action).includes(STAND_IN)) return action;
  const { operation, resource, detail, push, publishes, discards, also, boundTo } = action;
  return {
    ...action,
    operation: operation.replaceAll(STAND_IN, '?'),
    resource: known(resource),
    detail: detail?.replaceAll(STAND_IN, '…'),
    ...(operation.includes(STAND_IN) && { unclear: true }),
    ...(push && !known(resource) && { push: { ...push, to: 'unknown' } }),
    ...(publishes && { publishes: known(publishes) ?? '*' }),
    ...(discards && {
      discards: discards.map((each) => ({ ...each, name: known(each.name), directory: known(each.directory) })),
    }),
    ...(also && { also: also.map((each) => ({ ...each, resource: known(each.resource) })) }),
    ...(boundTo && { boundTo: boundTo.filter(known) }),
  };
}
