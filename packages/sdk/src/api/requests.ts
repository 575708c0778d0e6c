import type { Actor } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import type { ShownEvent } from '@writ/runtime';

/** What to run. */
export type Target =
  /** A name under `capabilities/`, or a path. */
  | { readonly capability: string }
  /** The content of a capability file. `file` names it in messages. */
  | { readonly text: string | Uint8Array; readonly file?: string }
  /** One operation, such as `github issue view`. Its words may go on in `args`. Nothing here is a template. */
  | { readonly operation: string; readonly args?: readonly string[]; readonly with?: JsonObject };

/** Who makes a call. */
export interface Caller {
  /** Default: `person`. An agent cannot approve, resolve, pass `yes` or raise a budget. */
  readonly actor?: Actor;
  /** The name for the record. Default: the operating-system user. */
  readonly by?: string;
}

export type PlanRequest = Target &
  Caller & {
    /** Converted by each input's declared type, so text from a command line will do. */
    readonly inputs?: JsonObject;
    /** A JSON or YAML file of inputs. `inputs` wins over it. */
    readonly inputsFile?: { readonly text: string | Uint8Array; readonly file: string };
  };

export type RunRequest = PlanRequest & {
  /** Answers policy's `ask`, never an `approve` step. */
  readonly yes?: boolean;
  /** A repeat of the request with this key starts nothing, and replies with the first one's run as it is now. */
  readonly idempotencyKey?: string;
};

/** For the calls that make a run move. */
export interface DriveOptions {
  /** Stops the run's work and leaves it `interrupted`, to be resumed. */
  readonly signal?: AbortSignal;
  /** Gets each event once it is journaled. */
  readonly onEvent?: (event: ShownEvent) => void;
  /** Replies as soon as the run is journaled as running. It goes on until it ends or waits, or until `close`. */
  readonly detach?: boolean;
  /** Leaves the run `waiting` instead of sitting out a lock, or a timer longer than this. Default: sits out both. */
  readonly sitOutMs?: number;
}

/** `run` is an id, a unique prefix of one, or `last`. */
export type RunRef = { readonly run: string };

/** New totals for a run, each in place of the one that it had. `duration` reads `30m`. */
export type BudgetRequest = { readonly usd?: number; readonly tokens?: number; readonly duration?: string };

export type AnswerRequest = RunRef &
  Caller & {
    /** Needed if several steps wait, unless `all` is set. */
    readonly step?: string;
    readonly all?: boolean;
    readonly note?: string;
    /** The `digest` of the wait that was shown. The answer is refused if the step now asks something else. */
    readonly digest?: string;
  };
