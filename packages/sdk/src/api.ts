import type { Inputs } from '@writ/doctrine';
import type {
  Actor,
  AgentAdapter,
  Effect,
  Environment,
  Provider,
  RunStatus,
  Store,
  Strategy,
  Transport,
} from '@writ/engine-api';
import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type {
  AgentListing,
  AuditReport,
  Execution,
  ExecutionRequest,
  LaneWork,
  LogPage,
  PlanView,
  RunView,
  ShownEvent,
  Simulation,
  StandIn,
} from '@writ/runtime';
import type { Identity, TokenListing } from './access/model.ts';
import type { Cluster, WorkOptions } from './cluster/contract.ts';
import type { Delivery, Firing, ServiceOptions } from './service/model.ts';
import type { Answered } from './telemetry/model.ts';

export interface WritOptions {
  /** Where to look for `writ.yaml`, and what relative paths start from. Default: the process's directory. */
  readonly cwd?: string;
  /** The user's environment: credentials, endpoints and `WRIT_HOME`. Default: the process's. */
  readonly env?: Environment;
  /** Added to the built-in ones. One with a built-in's name replaces it. */
  readonly providers?: readonly Provider[];
  readonly strategies?: readonly Strategy[];
  readonly agents?: readonly AgentAdapter[];
  /** Opens the store on first use. Default: SQLite in `WRIT_HOME`. */
  readonly openStore?: () => Promise<Store>;
  /** Called if `WRIT_DATABASE_URL` and `TEMPORAL_ADDRESS` are set. Default: that of the installed `@writ/cluster`. */
  readonly openCluster?: (env: Environment) => Promise<Cluster>;
  /** A git remote. Lanes and primary are pushed there after each step, so that another machine can go on with them. */
  readonly mirror?: string;
}

/** The reply to every call. No call throws, prints or exits. */
export type Envelope<Data> = { readonly contractVersion: string } & (
  | { readonly ok: true; readonly data: Data; readonly error: null }
  /** A run that failed or waits still has its `data`. */
  | { readonly ok: false; readonly data: Data | null; readonly error: ErrorData }
);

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

export interface Writ {
  list(): Promise<Envelope<{ readonly capabilities: readonly CapabilityListing[] }>>;
  describe(request: { readonly name: string } & Caller): Promise<Envelope<CapabilityDescription>>;
  /** On failure `error.failures` lists every problem. */
  validate(
    target: Target & Caller,
  ): Promise<Envelope<{ readonly capability: string; readonly warnings: readonly ErrorData[] }>>;
  /** JSON Schema for editors. */
  schema(request?: { readonly of?: 'capability' | 'charter' }): Promise<Envelope<JsonObject>>;
  providers(): Promise<Envelope<{ readonly providers: readonly ProviderListing[] }>>;
  /** The written operations. With `search`, every operation that matches all its words, best first. */
  operations(request?: {
    readonly provider?: string;
    readonly search?: string;
    readonly limit?: number;
  }): Promise<Envelope<{ readonly operations: readonly OperationListing[]; readonly total: number }>>;
  /** `name` starts with the provider. Words after the operation's own are ignored. */
  operation(request: { readonly name: string }): Promise<Envelope<OperationDescription>>;
  /** Checks the charter, its secrets and programs, and each provider's program and credential. */
  checkConfig(): Promise<Envelope<ConfigReport>>;

  plan(request: PlanRequest, options?: Pick<DriveOptions, 'signal'>): Promise<Envelope<PlanView>>;
  /**
   * Runs it on the real scheduler and policy, with `standIn` answering for each step. It reaches no network, program,
   * agent or worktree, and stores nothing. The reply is ok however the run ends.
   */
  simulate(request: RunRequest, standIn: StandIn): Promise<Envelope<Simulation>>;
  run(request: RunRequest, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** `yes` also confirms starting a compound again whose `onFailure` or `finally` has written. */
  resume(
    request: RunRef & Caller & { readonly yes?: boolean; readonly budget?: BudgetRequest },
    options?: DriveOptions,
  ): Promise<Envelope<RunView>>;
  /** Replies once the work has stopped. */
  cancel(request: RunRef & Caller, options?: DriveOptions): Promise<Envelope<RunView>>;
  approve(request: AnswerRequest, options?: DriveOptions): Promise<Envelope<RunView>>;
  reject(request: AnswerRequest, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** Settles a step in doubt. */
  resolve(
    request: RunRef &
      Caller & { readonly step: string; readonly as: 'done' | 'retry' | 'fail'; readonly output?: Json },
    options?: DriveOptions,
  ): Promise<Envelope<RunView>>;

  /** Answers a `host` step. Writ still checks `data` against the schema, and runs the gates. */
  respond(
    request: Omit<AnswerRequest, 'all' | 'note'> & {
      readonly text?: string;
      readonly data?: Json;
      readonly model?: string;
    },
    options?: DriveOptions,
  ): Promise<Envelope<RunView>>;
  /** What Writ would contribute to an embedding host's work. It starts no agent and calls no model. */
  resolveExecution(
    request?: ExecutionRequest & Caller & { readonly capability?: string },
  ): Promise<Envelope<Execution>>;
  /** The agents that steps can name, with their features, outcomes and live work. */
  agents(): Promise<Envelope<{ readonly agents: readonly AgentListing[] }>>;

  /** This project's runs, newest first; with `everywhere`, every project's. */
  runs(request?: {
    readonly status?: readonly RunStatus[];
    readonly capability?: string;
    readonly everywhere?: boolean;
    readonly limit?: number;
    readonly cursor?: string;
  }): Promise<Envelope<{ readonly runs: readonly RunListing[]; readonly cursor?: string }>>;
  show(request: RunRef & { readonly cursor?: string }): Promise<Envelope<RunView>>;
  /** A large output of this run, by the hash in its step's `outputRef`. */
  value(request: RunRef & { readonly hash: string }): Promise<Envelope<{ readonly value: Json }>>;
  /** At most 64 KiB a page. `step` is a path or an id, and includes what lies below it. */
  logs(request: RunRef & { readonly step?: string; readonly cursor?: string }): Promise<Envelope<LogPage>>;
  /** A run's events after number `after`. With `follow`, until the run stops. Unlike the other calls, it throws. */
  events(
    request: RunRef & { readonly after?: number; readonly follow?: boolean },
    options?: Pick<DriveOptions, 'signal'>,
  ): AsyncIterable<ShownEvent>;

  /** The worktrees that this project's runs have made, newest first; with `everywhere`, every project's. */
  lanes(request?: { readonly everywhere?: boolean }): Promise<Envelope<{ readonly lanes: readonly LaneListing[] }>>;
  /** The diffs and gate verdicts of a run's first 50 lanes. */
  laneWork(request: RunRef): Promise<Envelope<{ readonly lanes: readonly LaneWork[] }>>;
  /** Removes the worktrees of runs that have ended, first saving each to a ref. */
  gc(request?: {
    /** How long ago a run must have ended. Default: the charter's `lanes.retention`, or `7d`. */
    readonly olderThan?: string;
    readonly dryRun?: boolean;
    readonly everywhere?: boolean;
  }): Promise<Envelope<GcReport>>;

  readonly audit: {
    /** The latest actions, answers, starts and endings of all runs, oldest first. */
    tail(request?: { readonly limit?: number }): Promise<Envelope<{ readonly events: readonly ShownEvent[] }>>;
    verify(request?: { readonly head?: string }): Promise<Envelope<AuditReport>>;
    /** The ledger, entries and large values exactly as stored, enough to verify them elsewhere. It throws. */
    export(request?: Partial<RunRef>): AsyncIterable<JsonObject>;
  };

  /** The tokens that open this project's server. */
  readonly tokens: {
    /** The reply is the only place where the token ever appears. */
    create(request: Identity): Promise<Envelope<TokenListing & { readonly token: string }>>;
    list(): Promise<Envelope<{ readonly tokens: readonly TokenListing[] }>>;
    revoke(request: { readonly name: string }): Promise<Envelope<TokenListing>>;
  };
  /** Does what a server does beside HTTP: fires the triggers, and keeps its runs going. It throws. */
  service(options?: ServiceOptions): Promise<Service>;

  /** Drives the cluster's runs, with this environment's credentials, until its signal or `close`. */
  work(options?: WorkOptions): Promise<Envelope<null>>;

  /** Interrupts the runs that are still going, and closes the store and connections. */
  close(): Promise<void>;
}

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

export interface CapabilityListing {
  readonly name: string;
  readonly description: string | null;
  readonly file: string;
  /** `project`, `built-in` or a pack's name. */
  readonly origin: string;
  readonly valid: boolean;
}

export interface CapabilityDescription extends Omit<CapabilityListing, 'valid'> {
  readonly prose: string | null;
  readonly inputs: Inputs;
  readonly outputs: readonly string[];
  /** What its steps name. `origin` is `capability`, `project`, `built-in` or a pack's name. */
  readonly items: readonly {
    readonly kind: 'gate' | 'persona' | 'skill' | 'capability';
    readonly name: string;
    readonly origin: string;
    readonly file: string;
  }[];
  readonly steps: readonly {
    readonly path: string;
    readonly label: string;
    readonly depth: number;
    readonly operation: string | null;
    readonly transport: Transport | null;
    readonly effect: Effect | null;
  }[];
}

export type ProviderListing = { readonly name: string; readonly summary: string };

export interface OperationListing {
  /** With its provider, such as `github issue view`. */
  readonly name: string;
  readonly summary: string;
  /** Its words and positionals, such as `github issue view REPO NUMBER`. */
  readonly usage: string;
  readonly effect: Effect;
  readonly transport: Transport;
  readonly program: string | null;
}

export interface OperationDescription extends OperationListing {
  readonly why: string;
  readonly recovery: 'idempotent' | 'probe' | 'none' | null;
  readonly positionals: readonly string[];
  /** JSON Schema. */
  readonly params: JsonObject;
  readonly output: JsonObject;
}

export interface ConfigReport {
  readonly project: string;
  readonly file: string | null;
  /** What the charter asks for fails the check if it is missing; a provider that is not set up only warns. */
  readonly checks: readonly {
    readonly kind: 'secret' | 'program' | 'credential';
    readonly name: string;
    readonly status: 'ok' | 'warning' | 'error';
    readonly detail: string;
  }[];
}

export interface LaneListing {
  readonly run: string;
  /** Both are null if this store does not know the run. */
  readonly capability: string | null;
  readonly status: RunStatus | null;
  readonly project: string;
  /** `primary`, `lane`, `coord`, or `candidate` while a land is judged. */
  readonly surface: string;
  readonly lane: string | null;
  /** The remote, if it belongs to a clone that Writ keeps. */
  readonly repo: string | null;
  /** The git directory that holds its branch. */
  readonly repository: string;
  readonly branch: string | null;
  readonly path: string;
  /** What its branch holds, compared with its base and with primary. */
  readonly work: 'unchanged' | 'changed' | 'landed' | null;
}

export interface GcReport {
  /** `ref` holds all that the worktree did. It is null in a dry run. */
  readonly removed: readonly (LaneListing & { readonly ref: string | null })[];
  readonly kept: readonly (LaneListing & { readonly reason: string })[];
}

export interface RunListing {
  readonly id: string;
  readonly capability: string;
  readonly project: string;
  readonly actor: Actor;
  readonly status: RunStatus;
  readonly startedAt: string;
  readonly endedAt: string | null;
}
