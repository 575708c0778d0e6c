import type { Classified, Effect, ProgramContext } from '@writ/engine-api';
import type { Flags, Line } from '../actions/patterns.ts';
import type { CommandHost } from '../command.ts';

/** One program in `commands:`. Each effect lists patterns of subcommand words and flags. */
export interface Table extends Readonly<Partial<Record<Effect, readonly string[]>>> {
  /** The flag whose value is the policy resource. */
  readonly resource?: string | undefined;
  /** The variables that choose its account. */
  readonly env?: readonly string[] | undefined;
}

export type Tables = Readonly<Record<string, Table>>;

export interface BuiltInTable extends Omit<Table, Effect>, Readonly<Partial<Record<Effect, Iterable<string>>>>, Flags {
  /** Writes that stay on this machine. */
  readonly local?: Iterable<string>;
  /** The flags that make it print its help and do nothing else. */
  readonly help?: string;
  /** The words that it takes from its variables as well. */
  moreArgs?(args: readonly string[], env: CommandHost['env']): readonly string[];
  /** Adds what the patterns cannot say. */
  refine?(action: Classified, where: Where): Classified[] | Promise<Classified[]>;
}

export interface Where extends ProgramContext {
  readonly program: string;
  readonly line: Line;
  /** With the variables that the line sets. */
  readonly host: CommandHost;
  /** The folder that resources are named from. */
  readonly root: string;
}

/** Patterns, separated by commas. `a b|c` stands for `a b` and `a c`. They are spelled out on first use. */
export function patterns(text: string): Iterable<string> {
  let spelled: string[] | undefined;
  return {
    [Symbol.iterator]() {
      spelled ??= spellOut(text);
      return spelled.values();
    },
  };
}

function spellOut(text: string): string[] {
  return text.split(/,\s*/).flatMap((pattern) =>
    pattern
      .trim()
      .split(/\s+/)
      .reduce(
        (starts, word) => starts.flatMap((start) => word.split('|').map((each) => `${start} ${each}`.trim())),
        [''],
      ),
  );
}
