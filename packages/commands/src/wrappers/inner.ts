import type { Command, CommandHost, Unreadable } from '../command.ts';
import type { Word } from '../word.ts';

interface Setting {
  /** Relative to the wrapper's own. */
  readonly directory?: Word | undefined;
  /** One that is undefined is removed. */
  readonly variables?: Readonly<Record<string, Word | undefined>>;
  /** It does not get the wrapper's variables. */
  readonly resets?: boolean;
  /** The wrapper has used up the standard input. */
  readonly takesInput?: boolean;
}

/** What a program starts. A script's `args` begin with `$0`. */
export type Inner =
  | (Setting & { readonly argv: readonly Word[] })
  | (Setting & { readonly script: Word; readonly args?: readonly Word[] })
  | Pick<Unreadable, 'kind' | 'why'>;

export interface Unwrapped {
  readonly inner: readonly Inner[];
  /** It does nothing but start these. */
  readonly only?: boolean;
}

export interface Surroundings {
  readonly host: CommandHost;
  readonly env: ReadonlyMap<string, string>;
  readonly input: Word | undefined;
}

export type Wrapper = (
  args: readonly Word[],
  command: Omit<Command, 'kind'>,
  surroundings: Surroundings,
) => Unwrapped | undefined | Promise<Unwrapped | undefined>;
