import type { Writ } from '@writ/sdk';
import type { Command, Commands } from '../frame/command.ts';
import { findCommand } from '../frame/lookup.ts';
import { COMMON_FLAGS, type Flags, type Parameter } from '../frame/parameters.ts';

type Candidate = readonly [word: string, about: string];
type Source = (writ: Writ, firstArgument: string) => Promise<Candidate[] | undefined>;

const SOURCES: Record<NonNullable<Parameter['complete']>, Source> = {
  capability: async (writ) =>
    (await writ.list()).data?.capabilities.map(({ name, description }) => [name, description ?? '']),
  input: async (writ, name) =>
    Object.entries((await writ.describe({ name })).data?.inputs ?? {}).map(([key, input]) => [
      `${key}=`,
      input.description ?? input.type,
    ]),
  run: async (writ) => {
    const runs = (await writ.runs({ limit: 20 })).data?.runs ?? [];
    return [
      ['last', 'The newest run'],
      ...runs.map(({ id, capability, status }) => [id, `${capability}, ${status}`] as const),
    ];
  },
  step: async (writ, run) => (await writ.show({ run })).data?.steps.map(({ path, label }) => [path, label]),
};

/** What can come after some words. `current` is the start of the next one. */
export async function candidates(
  writ: Writ,
  commands: Commands,
  before: string[],
  current: string,
): Promise<Candidate[]> {
  const found = findCommand(commands, before);
  if (found) return ofCommand(writ, (await found.load()).default, found.words, current);
  if (current.startsWith('-')) {
    return ofFlags({
      ...COMMON_FLAGS,
      ...(before.length > 0
        ? { yes: { help: 'Approve what policy asks about' } }
        : { version: { help: 'Print the version' } }),
    });
  }
  const listed = Object.entries(commands).flatMap(([name, { group, summary }]) => (group ? [{ name, summary }] : []));
  const [provider] = before;
  if (!provider) return nextWords([...listed, ...((await writ.providers()).data?.providers ?? [])], before);
  const subcommands = nextWords(listed, before);
  if (subcommands.length > 0) return subcommands;

  const operations = nextWords((await writ.operations({ provider, limit: 10_000 })).data?.operations ?? [], before);
  if (operations.length > 0) return operations;
  const properties = (await writ.operation({ name: before.join(' ') })).data?.params.properties ?? {};
  return Object.entries(properties).map(([name, schema]) => [`${name}=`, schema?.description ?? '']);
}

async function ofCommand(writ: Writ, { args = {}, flags = {} }: Command, words: string[], current: string) {
  const awaitsValue = (word = '') =>
    Object.entries(flags).find(
      ([name, { value, short }]) => value && (word === `--${name}` || word === `-${short}`),
    )?.[1];
  const flag = awaitsValue(words.at(-1));
  if (!flag && current.startsWith('-')) return ofFlags({ ...flags, ...COMMON_FLAGS });

  const given = words.filter((word, index) => !/^-./.test(word) && !awaitsValue(words[index - 1]));
  const parameter = flag ?? Object.values(args).find(({ many }, index) => many || index === given.length);
  if (parameter?.choices) return parameter.choices.map((choice): Candidate => [choice, '']);
  return (parameter?.complete && (await SOURCES[parameter.complete](writ, given[0] ?? ''))) || [];
}

function ofFlags(flags: Flags): Candidate[] {
  return Object.entries(flags).map(([name, { help }]) => [`--${name}`, help]);
}

/** The word that follows `before` in each name that starts with those words. */
function nextWords(entries: readonly { name: string; summary: string }[], before: readonly string[]): Candidate[] {
  return entries.flatMap(({ name, summary }) => {
    const words = name.split(' ');
    const [next, ...rest] = words.slice(before.length);
    const matches = next !== undefined && before.every((word, index) => word === words[index]);
    return matches ? [[next, rest.length > 0 ? '' : summary] as const] : [];
  });
}
