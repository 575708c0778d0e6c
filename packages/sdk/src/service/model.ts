import type { ErrorData } from '@writ/kernel';
import type { Identity } from '../access/model.ts';
import type { Envelope, Writ } from '../api.ts';
import type { Answered } from '../telemetry/model.ts';

export interface ServiceOptions {
  /** Hears what happens with no caller to reply to: a trigger that fired, a run taken up again, and their faults. */
  readonly onNotice?: (notice: Notice) => void;
  /** How long the steps that have started may take to finish once it is closed. Default: 20 seconds. */
  readonly graceMs?: number;
}

export type Notice = { readonly message: string; readonly run?: string; readonly error?: ErrorData };

/** One project, looked after for as long as its Writ stays open. */
export interface Service {
  /** The project's folder. */
  readonly project: string;
  /**
   * The same calls for other people: they see only this project's runs and files, and their runs are kept going.
   * Closing it stops the triggers and interrupts those runs, which the project's next service goes on with.
   */
  readonly writ: Writ;
  /** Whose token this is, unless it is unknown or revoked. */
  identify(token: string): Promise<Identity | undefined>;
  /** Hands a webhook's request to its trigger. */
  deliver(delivery: Delivery): Promise<Envelope<Firing>>;
  /** Makes a span of a request, if OpenTelemetry's variables ask for traces. */
  trace(request: Answered): void;
}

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
