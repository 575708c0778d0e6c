import type { ErrorData } from '@writ/kernel';

export interface ServiceOptions {
  /** Hears what happens with no caller to reply to: a trigger that fired, a run taken up again, and their faults. */
  readonly onNotice?: (notice: Notice) => void;
  /** Where people reach the server. Triggers that follow runs link to its pages. */
  readonly url?: string;
  /** How long the steps that have started may take to finish once it is closed. Default: 20 seconds. */
  readonly graceMs?: number;
}

export type Notice = { readonly message: string; readonly run?: string; readonly error?: ErrorData };

export interface Delivery {
  readonly trigger: string;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>;
  /** Exactly as it was sent, since that is what was signed. */
  readonly body: Uint8Array;
}

/** What came of one tick or delivery. */
export type Firing =
  | { readonly outcome: 'started' | 'duplicate'; readonly run: string }
  /** `ignored` by its `if`, or `skipped` for a run that is still going. */
  | { readonly outcome: 'ignored' | 'skipped'; readonly run: null; readonly reason: string };

/** An HTTP request that a server has just answered. */
export interface Answered {
  readonly method: string;
  /** With its parameters' names, not their values. */
  readonly route: string;
  readonly status: number;
  /** Milliseconds since 1970. */
  readonly start: number;
  readonly end: number;
  /** The request's header of that name. */
  readonly traceparent?: string | undefined;
}
