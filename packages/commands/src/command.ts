import type { Environment, ProviderHost } from '@writ/engine-api';
import type { Word } from './word.ts';

/** All that a line would run. */
export interface Reading {
  /** In the order in which they would start. A wrapper comes before what it wraps. */
  readonly commands: readonly Command[];
  /** The places where something else could run. */
  readonly unreadable: readonly Unreadable[];
}

export interface Command {
  /** The program's name, in lower case and without its folder or `.exe`. A bare redirection is `:`. */
  readonly program: string;
  /** The program as it was written, then its arguments. */
  readonly words: readonly Word[];
  /** Absolute, as far as it is known. */
  readonly directory: Word;
  /** The variables that the line itself sets for it. One that it removes is the empty text. */
  readonly variables: Readonly<Record<string, Word>>;
  /** Its standard input, if that is known text. */
  readonly input?: string;
  /** The files that its output goes to. Devices such as `/dev/null` are left out. */
  readonly redirects: readonly Redirect[];
  /** The wrappers, scripts and aliases that it was found in, outermost first: `['timeout', 'sh']`. */
  readonly via: readonly string[];
  /**
   * - `program`: it does work of its own.
   * - `wrapper`: it only starts other commands, which are listed after it or are unreadable.
   * - `builtin`: the shell does it, and starts no program.
   */
  readonly kind: 'program' | 'wrapper' | 'builtin';
  /** The earlier commands that must have succeeded for this one to start, as with `&&`. */
  readonly needs: readonly Command[];
}

export interface Redirect {
  /** Absolute, as far as it is known. */
  readonly path: Word;
  readonly appends: boolean;
}

export interface Unreadable {
  /**
   * - `syntax`: the text does not parse.
   * - `limit`: it is past one of `LIMITS`.
   * - `unknown`: a program's name or a script's text is only known when the line runs.
   * - `file`: a shell runs a script file, which Writ does not open.
   */
  readonly kind: 'syntax' | 'limit' | 'unknown' | 'file';
  /** A sentence for the user, without a full stop. */
  readonly why: string;
  /** The program that would run it, if that is known. */
  readonly program?: string;
  readonly via: readonly string[];
}

/** How the package reads the user's files and asks git. A `ProviderHost` is one. */
export type CommandHost = Pick<ProviderHost, 'env' | 'readFile' | 'run'>;

export interface ReadOptions {
  /** Where the line starts. Absolute, or undefined if that is not known. */
  readonly directory: string | undefined;
  /** The variables that the line starts with. Any other is unknown. */
  readonly env?: Environment;
  /** Variables that are set for this line alone, as if it began by exporting them. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The line's own standard input. */
  readonly input?: string;
  readonly host: CommandHost;
}

/** Past any of these, the rest of a line is unreadable. */
export const LIMITS = {
  /** Characters in a line, a script or a value. */
  length: 1_000_000,
  /** Levels of substitutions, blocks, functions and wrappers within each other. */
  depth: 64,
  /** Commands read, counting each round of a loop. */
  commands: 5_000,
  /** Words in one command. */
  words: 10_000,
  /** Characters parsed and expanded in all. */
  work: 5_000_000,
} as const;

export function programName(path: string): string {
  return path
    .slice(path.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.exe$/, '');
}
