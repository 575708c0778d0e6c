import type { JsonObject } from '@writ/kernel';
import type { Classified } from './classified.ts';
import type { OperationContext } from './context.ts';
import type { Transport } from './invocation.ts';

/**
 * How to reverse an operation's write. It changes only what the write set, and only while that is as the write left it.
 * It never rewrites published history.
 */
export interface Undo<Params = JsonObject, Output = unknown, T extends Transport = Transport> {
  /** What it does, as a plan and an approval show it: `closes the issue`. */
  readonly summary: string;
  /** Facts from just before the write, such as the value that it replaces. They are journaled with its intent. */
  before?(params: Params, context: OperationContext<T>): Promise<JsonObject>;
  /**
   * Says, with reads alone, how each thing that the write changed stands now. It is asked again after a crash, so it must
   * tell a thing that is `undone` from one that is `ready`.
   */
  inspect(write: Written<Params, Output>, context: OperationContext<T>): Promise<readonly Reversal[]>;
  /** The write changes only the step's directory and its branch. In a worktree of a run that has ended, it stays. */
  readonly local?: boolean;
  /** The write can fail halfway, so `inspect` is also asked about one that failed. Its `output` is then null. */
  readonly partial?: boolean;
  /** `inspect` leaves whatever holds `[secret NAME]`, which stands for a value that is no longer kept. Default: all is left. */
  readonly handlesMasks?: boolean;
}

/** A write, as the journal has it. */
export interface Written<Params = JsonObject, Output = unknown> {
  readonly params: Params;
  readonly output: Output;
  /** What the undo's `before` returned, or an empty map. */
  readonly before: JsonObject;
  /** What the operation's `pin` returned. */
  readonly pinned?: JsonObject;
}

/** One thing that a write changed. Its `subject`, such as `acme/api#12`, is the same each time and unique in the write. */
export type Reversal = { readonly subject: string } & (
  | {
      /** It is as the write left it. */
      readonly state: 'ready';
      /** What policy judges, in the provider's own words: `issue close`. Its resource defaults to that of the write. */
      readonly action: Classified;
      /** Puts it back. Where the platform can, it sends the version that `inspect` read, and throws `conflict` on another. */
      perform(): Promise<unknown>;
    }
  /** It is as it was before the write. */
  | { readonly state: 'undone' }
  /** It must stay, as when somebody else has changed it since. */
  | { readonly state: 'left'; readonly reason: string }
);
