import type { Commands, Entry } from './command.ts';

/** The command that a command line starts with, and the words after its name. */
export function findCommand(
  commands: Commands,
  words: readonly string[],
): (Entry & { name: string; words: string[] }) | undefined {
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(' ');
    const entry = Object.hasOwn(commands, name) ? commands[name] : undefined;
    if (entry) return { ...entry, name, words: words.slice(length) };
  }
  return undefined;
}

/** The second words of the commands that start with `first`. */
export function subcommandsOf(commands: Commands, first: string): string[] {
  return Object.keys(commands).flatMap((name) => (name.startsWith(`${first} `) ? name.slice(first.length + 1) : []));
}
