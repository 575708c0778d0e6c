import { basename } from 'node:path';
import { matchesName, ruleNames } from '@writ/charter';
import { hasTable } from '@writ/commands';
import type { Provider } from '@writ/engine-api';
import { didYouMean, type ErrorData, invalid, nearest } from '@writ/kernel';
import type { Project } from '../assembly/assembly.ts';

/** A rule that can match nothing. It is `certain` unless it may be meant for a plugin that this project lacks. */
type DeadRule = { readonly error: ErrorData; readonly certain: boolean };

/** A misspelled `deny` would guard nothing, so nothing runs until it is mended. */
export async function refuseMisspelledRules(project: Project): Promise<void> {
  const misspelled = (await deadRules(project)).filter(({ certain }) => certain);
  if (misspelled.length > 0) throw invalid(misspelled.map(({ error }) => error));
}

export async function deadRules(project: Project): Promise<DeadRule[]> {
  const { charter, parts } = project;
  const { providers } = parts;
  const rules = ruleNames(charter.policy);
  if (rules.length === 0) return [];
  const written = ['agent run', ...providers.values().flatMap((each) => namesOf(each, each.operations))];
  const dead: DeadRule[] = [];
  for (const { pattern, position } of rules) {
    if (written.some((name) => matchesName(pattern, name))) continue;
    const [first = ''] = pattern.split(' ');
    const named = providers.get(first);
    if (!named && isKnownProgram(project, first)) continue;
    const names = [...written];
    for (const each of named ? [named] : providers.values())
      names.push(...namesOf(each, (await each.catalogue?.())?.entries ?? []));
    if (names.some((name) => matchesName(pattern, name))) continue;

    const alike = new Set(names.map((name) => withWildcardsOf(pattern, name)));
    const isSlip = nearest(pattern, alike, 1) !== undefined;
    // A provider that claims a program names actions that are in no table, such as `git pull`.
    if (named?.programs && !isSlip) continue;
    const search = { cwd: charter.project, path: parts.env.PATH ?? '' };
    if (!named && !isSlip && (await parts.processes.which(first, search))) continue;
    const message = `the rule for "${pattern}" matches no operation`;
    const ifProgram = `If ${first} is a program, install it or give it a table under "commands".`;
    const error = {
      code: 'invalid',
      message,
      hint: didYouMean(pattern, alike) ?? (named ? undefined : ifProgram),
      position,
    };
    dead.push({ error, certain: isSlip || named !== undefined });
  }
  return dead;
}

/** A rule that starts with a program's name matches its subcommand words. */
function isKnownProgram({ charter: { policy }, parts: { providers } }: Project, name: string): boolean {
  const stated = [policy, ...(policy.floors ?? [])];
  return (
    hasTable(
      name,
      stated.flatMap(({ commands = [] }) => commands),
    ) ||
    stated.some(({ programs = [] }) => programs.some((program) => basename(program) === name)) ||
    providers.values().some(({ programs = {} }) => Object.hasOwn(programs, name))
  );
}

const namesOf = (provider: Provider, rows: readonly { name: string }[]) =>
  rows.map(({ name }) => `${provider.name} ${name}`);

/** `github issue create` becomes `github issue *` for the pattern `github isue *`. */
function withWildcardsOf(pattern: string, name: string): string {
  const wanted = pattern.split(' ');
  const words = name.split(' ').map((word, index) => (wanted[index] === '*' ? '*' : word));
  return (wanted.at(-1) === '*' ? words.slice(0, wanted.length) : words).join(' ');
}
