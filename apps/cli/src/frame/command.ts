import type { Envelope, Writ } from '@writ/sdk';
import type { Screen } from '../terminal/screen.ts';
import type { Arguments, Call, Flags } from './parameters.ts';

/** A command says once what it takes. Parsing, help and shell completion all follow from that. */
export interface Command<Args extends Arguments = Arguments, Options extends Flags = Flags> {
  /** In order. Help shows each name in capitals. */
  readonly args?: Args;
  /** Beside `--json` and `--help`, which every command has. */
  readonly flags?: Options;
  readonly examples?: readonly string[];
  /** Returns nothing only if standard output is a protocol of its own. It may throw a `WritError`. */
  run(call: Call<Args, Options>, session: Session): Promise<Reply | undefined>;
}

/** Gives a command's `run` the types of its arguments and flags. */
export function defineCommand<const Args extends Arguments, const Options extends Flags>(
  command: Command<Args, Options>,
): Command {
  return command as unknown as Command;
}

/** What a command works with. */
export interface Session {
  readonly writ: Writ;
  /** The URL of the server that `writ` makes its calls on, unless it makes them here. */
  readonly server?: string;
  /** The table, for the commands that cannot import it because it imports them. */
  readonly commands: Commands;
  /** For results. Under `--json` the envelope is all that may go here. */
  readonly out: Screen;
  /** For progress, questions and errors. */
  readonly err: Screen;
  readonly json: boolean;
  /** Whether a person is there to answer a prompt. */
  readonly interactive: boolean;
  /** From the first call on, Ctrl-C aborts this signal and leaves the ending to the command. A second exits. */
  interruption(): AbortSignal;
}

/** What a command has to say: the envelope for `--json`, and how to say it to a person. */
export interface Reply {
  readonly envelope: Envelope<unknown>;
  /** The server that gave it. */
  readonly server?: string;
  show(session: Session): void | Promise<void>;
}

export const GROUPS = ['Capabilities', 'Runs', 'Guard', 'Record', 'Set-up'] as const;

export interface Entry {
  /** Where help lists it. A command without one is not listed. */
  readonly group?: (typeof GROUPS)[number];
  readonly summary: string;
  load(): Promise<{ default: Command }>;
}

export type Commands = Readonly<Record<string, Entry>>;
