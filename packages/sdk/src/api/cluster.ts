import type { Budget, Store } from '@writ/engine-api';
import type { ErrorData, Json } from '@writ/kernel';

/** What `@writ/cluster` gives the SDK. The types in this file are exported for that package only. */
export interface Cluster {
  /** Closing it closes the cluster's other connections too. */
  readonly store: Store;
  /** Asks for a worker to go on with a run. `orders` replace those that the run has. */
  handOver(run: string, orders?: RunSettings): Promise<void>;
  /** Takes back the yes in a run's orders, if it is still the one that this caller gave. */
  endYes?(run: string, caller: string): Promise<void>;
  /** Whether every assignment that was asked for is over, and why a worker could not go on with the last. */
  standing(run: string): Promise<{ readonly served: boolean; readonly refusal?: ErrorData }>;
  /** From now on the workers fire the project's schedules, until its charter has none. */
  keepSchedules(project: string): Promise<void>;
  work(setup: WorkerSetup): Promise<void>;
}

/** What a caller said that the journal does not hold. It lasts until the run ends or waits for a person. */
export interface RunSettings {
  /** The person who says yes to whatever policy asks. */
  readonly yesBy?: string;
  /** An id for the call that follows the run. With it, the yes also ends when that call does, or its process. */
  readonly caller?: string;
  /** Retries the failure that ended the run at this time, and no later one. */
  readonly retry?: number;
  readonly budget?: Budget;
  readonly mend?: Mend;
  /** A person's reason to pass rules. The worker journals it. */
  readonly override?: { readonly by: string; readonly groups?: readonly string[]; readonly reason: string };
}

/** How a resume takes a run back. The process that takes the run over reads the capability. */
export interface Mend {
  /** However often it is delivered, it is carried out once. */
  readonly id: string;
  readonly by: string;
  readonly reload?: boolean;
  readonly text?: string;
  readonly from?: string;
  readonly failed?: boolean;
  /** The output of a step that was settled as done without one. */
  readonly supply?: { readonly step: string; readonly output: Json };
}

export interface WorkOptions {
  /** How many runs are driven at once. Default: 8. */
  readonly slots?: number;
  /** Starts nothing more. The steps in hand get `drainMs` to finish, and their runs pass to other workers. */
  readonly signal?: AbortSignal;
  /** Default: 30 seconds. */
  readonly drainMs?: number;
  /** Gets a line when the worker is ready, and for each fault. */
  readonly log?: (line: string) => void;
}

/** What the SDK gives a cluster's worker to do its job with. */
export interface WorkerSetup extends Required<WorkOptions> {
  /** Drives a run until it ends or waits, and returns whether it will go on by itself. */
  drive(assignment: Assignment): Promise<boolean>;
  /** Fires a project's ticks after `since` and up to `until`. Returns when to come again, or null if it has no schedule. */
  tick(project: string, since: number, until: number): Promise<number | null>;
}

/** One run, given to one worker until it ends or waits. */
export interface Assignment {
  readonly run: string;
  readonly orders: RunSettings;
  /** Its `claim` takes the run over from a worker that has fallen silent. */
  readonly store: Store;
  /** How long the yes in `orders` lasts. */
  readonly yes?: {
    /** An earlier assignment had it too, and may have been cut off before it could end it. */
    readonly isInherited: boolean;
    readonly ended: AbortSignal;
    end(): Promise<void>;
    /** Ends it now, if its caller has left. */
    readonly check?: () => Promise<void>;
  };
  /** The run is wanted elsewhere. */
  readonly signal: AbortSignal;
}

/** @deprecated Use `RunSettings`. */
export interface Orders extends RunSettings {}
/** @deprecated Use `WorkerSetup`. */
export interface Shift extends WorkerSetup {}
/** @deprecated Use `Assignment`. */
export interface Turn extends Assignment {}
