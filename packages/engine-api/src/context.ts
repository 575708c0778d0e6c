import type { JsonObject } from '@writ/kernel';
import type { GitLogins } from './git-login.ts';
import type { Calls, Transport } from './invocation.ts';
export interface OperationContext<T extends Transport = Transport> {
  readonly call: Calls[T];
  /** 32 hex digits, the same for every try of this write and for no other: a marker that a probe can look for. */
  readonly key: string;
  /** What `pin` returned for this write, in `perform` and in a probe. */
  readonly pinned?: JsonObject;
  /** What the probe's `before` returned for this write, in `perform` and in a probe. */
  readonly before?: JsonObject;
  /** For an operation that runs git: see `withGitLogin`. */
  readonly gitLogins?: GitLogins;
  /** Replaces each known secret with `[secret NAME]`. Use it before cutting a text, since part of one is not recognized. */
  readonly mask?: (text: string) => string;
  /** Waits, unless the step is cancelled or out of time. */
  sleep(ms: number): Promise<void>;
}
