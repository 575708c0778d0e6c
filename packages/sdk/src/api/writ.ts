import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type {
  AgentListing,
  AuditReport,
  Execution,
  LaneWork,
  LogPage,
  Patch,
  PlanView,
  RunView,
  ShownEvent,
  Simulation,
  StandIn,
  StepDetail,
  UndoPreview,
} from '@writ/runtime';
import type { Identity, SignIn, TokenListing } from './access.ts';
import type { AuditPage, FileReport, SignedStatement } from './audit.ts';
import type { WorkOptions } from './cluster.ts';
import type {
  CapabilityDescription,
  CapabilityListing,
  ConfigReport,
  Envelope,
  GcReport,
  LaneListing,
  OperationDescription,
  OperationListing,
  PackUpdate,
  PolicyCheck,
  ProviderListing,
  RunListing,
  SearchResults,
} from './replies.ts';
import type {
  AnswerRequest,
  Caller,
  DriveOptions,
  PlanRequest,
  RequestOf,
  RunRef,
  SimulateRequest,
  Target,
} from './requests.ts';
import type { Answered, Delivery, Firing, ServiceOptions } from './service.ts';
import type { TriggerList } from './triggers.ts';
import type { Run } from './typed.ts';

export interface Writ {
  list(): Promise<Envelope<{ readonly capabilities: readonly CapabilityListing[] }>>;
  describe(request: RequestOf<'describe'>): Promise<Envelope<CapabilityDescription>>;
  /** On failure `error.failures` lists every problem. */
  validate(
    target: Target & Caller,
  ): Promise<Envelope<{ readonly capability: string; readonly warnings: readonly ErrorData[] }>>;
  /** JSON Schema for editors. That of a capability knows this project's providers, operations and parameters. */
  schema(request?: RequestOf<'schema'>): Promise<Envelope<JsonObject>>;
  /** TypeScript declarations that type `run` for this project's capabilities and operations. */
  types(): Promise<Envelope<{ readonly declarations: string }>>;
  providers(): Promise<Envelope<{ readonly providers: readonly ProviderListing[] }>>;
  /** The capabilities and operations that best answer a plain question. Default `limit`: 10. */
  search(request: RequestOf<'search'>): Promise<Envelope<SearchResults>>;
  /** The written operations. With `search`, every operation that matches all its words, best first. */
  operations(
    request?: RequestOf<'operations'>,
  ): Promise<Envelope<{ readonly operations: readonly OperationListing[]; readonly total: number }>>;
  /** `name` starts with the provider. Words after the operation's own are ignored. */
  operation(request: RequestOf<'operation'>): Promise<Envelope<OperationDescription>>;
  /** Checks the charter, its secrets and programs, and each provider's program and credential. */
  checkConfig(): Promise<Envelope<ConfigReport>>;
  /** Policy's verdict, with nothing performed or recorded. `ask` is the error `waiting`, and `deny` is `denied`. */
  checkPolicy(request: RequestOf<'checkPolicy'>): Promise<Envelope<PolicyCheck>>;

  plan(request: PlanRequest, options?: Pick<DriveOptions, 'signal'>): Promise<Envelope<PlanView>>;
  /**
   * Runs it on the real scheduler and policy, with `standIn` answering for each step. It reaches no network, program,
   * agent or worktree, and stores nothing. The reply is ok however the run ends.
   */
  simulate(request: SimulateRequest, standIn: StandIn): Promise<Envelope<Simulation>>;
  /** With the declarations that `types` gives, it checks names and inputs, and its outputs are typed. */
  run: Run;
  /** Refuses with `needs_confirmation` where something that has written would run again. `yes` confirms that. */
  resume(request: RequestOf<'resume'>, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** Replies once the work has stopped. */
  cancel(request: RequestOf<'cancel'>, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** Reverses a run's writes, newest first, as a run of its own. That fails with `not_undone` if anything is `left`. */
  undo(request: RequestOf<'undo'>, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** What `undo` would do, found with reads alone. */
  planUndo(request: RequestOf<'planUndo'>, options?: DriveOptions): Promise<Envelope<UndoPreview>>;
  approve(request: AnswerRequest, options?: DriveOptions): Promise<Envelope<RunView>>;
  reject(request: AnswerRequest, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** Settles a step in doubt. */
  resolve(request: RequestOf<'resolve'>, options?: DriveOptions): Promise<Envelope<RunView>>;

  /**
   * Gives a run's agent one more task, as a new run: in the same conversation and lane, through the same gates, onto
   * the same branch. If the run has not ended, it queues the agent's next turn instead.
   */
  continue(request: RequestOf<'continue'>, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** Answers an agent's question, or a `host` step. For a host, Writ still checks `data` against the schema, and runs the gates. */
  respond(request: RequestOf<'respond'>, options?: DriveOptions): Promise<Envelope<RunView>>;
  /** What Writ would contribute to an embedding host's work. It starts no agent and calls no model. */
  resolveExecution(request?: RequestOf<'resolveExecution'>): Promise<Envelope<Execution>>;
  /** The agents that steps can name, with their features, outcomes and live work. */
  agents(): Promise<Envelope<{ readonly agents: readonly AgentListing[] }>>;

  /** This project's runs, newest first; with `everywhere`, every project's. */
  runs(
    request?: RequestOf<'runs'>,
  ): Promise<Envelope<{ readonly runs: readonly RunListing[]; readonly cursor?: string; readonly hint?: string }>>;
  show(request: RequestOf<'show'>): Promise<Envelope<RunView>>;
  showStep(request: RequestOf<'showStep'>): Promise<Envelope<StepDetail>>;
  /** An expression's value over a run's inputs, steps and variables. It sees each secret as its mask. */
  eval(request: RequestOf<'eval'>): Promise<Envelope<{ readonly value: Json }>>;
  /** A large output of this run, by the hash in its step's `outputRef`. */
  value(request: RequestOf<'value'>): Promise<Envelope<{ readonly value: Json }>>;
  /** At most 64 KiB a page. `step` is a path or an id, and includes what lies below it. */
  logs(request: RequestOf<'logs'>): Promise<Envelope<LogPage>>;
  /** A run's events after number `after`. With `follow`, until the run stops. Unlike the other calls, it throws. */
  events(
    request: RunRef & { readonly after?: number; readonly follow?: boolean },
    options?: Pick<DriveOptions, 'signal'>,
  ): AsyncIterable<ShownEvent>;

  /** Each trigger with its last and next firing, and what came of the latest deliveries, 50 by default. */
  triggers(request?: RequestOf<'triggers'>): Promise<Envelope<TriggerList>>;

  /** The worktrees that this project's runs have made, newest first; with `everywhere`, every project's. */
  lanes(request?: RequestOf<'lanes'>): Promise<Envelope<{ readonly lanes: readonly LaneListing[] }>>;
  /** A run's work as patches: that of one lane, or else its result. */
  diff(request: RequestOf<'diff'>): Promise<Envelope<{ readonly patches: readonly Patch[] }>>;
  /** The diffs and gate verdicts of a run's first 50 lanes. */
  laneWork(request: RequestOf<'laneWork'>): Promise<Envelope<{ readonly lanes: readonly LaneWork[] }>>;
  /** Removes the worktrees of runs that have ended, first saving each to a ref. With `runs`, prunes those runs instead. */
  gc(request?: RequestOf<'gc'>): Promise<Envelope<GcReport>>;

  readonly audit: {
    /** The latest actions, answers, starts and endings of all runs, oldest first. */
    tail(request?: RequestOf<'audit.tail'>): Promise<Envelope<{ readonly events: readonly ShownEvent[] }>>;
    verify(request?: RequestOf<'audit.verify'>): Promise<Envelope<AuditReport>>;
    /** A row for each action of every run and of the guard, newest first, 100 at a time. */
    search(request?: RequestOf<'audit.search'>): Promise<Envelope<AuditPage>>;
    /** A signed statement of the run as the store has it. A damaged run gets none. */
    receipt(request: RequestOf<'audit.receipt'>): Promise<Envelope<SignedStatement>>;
    /** The public key that checks receipts and exports, as PEM. The private one is made on first use. */
    key(): Promise<Envelope<{ readonly key: string; readonly keyId: string }>>;
    /** Checks a receipt or an export. It opens no store and no project. */
    verifyFile(request: RequestOf<'audit.verifyFile'>): Promise<Envelope<FileReport>>;
    /** The ledger, entries and large values exactly as stored, and then a signature over them. It throws. */
    export(request?: Partial<RunRef>): AsyncIterable<JsonObject>;
  };

  /** The packs that `writ.yaml` pins to a commit. */
  readonly packs: {
    add(
      request: RequestOf<'packs.add'>,
    ): Promise<
      Envelope<{ readonly git: string; readonly commit: string; readonly ref?: string; readonly path?: string }>
    >;
    /** Shows what following each pack's `ref` would change. With `yes`, it also moves the pins. */
    update(
      request?: RequestOf<'packs.update'>,
    ): Promise<Envelope<{ readonly packs: readonly PackUpdate[]; readonly written: boolean }>>;
  };

  /** The tokens that open this project's server. */
  readonly tokens: {
    /** The reply is the only place where the token ever appears. */
    create(request: RequestOf<'tokens.create'>): Promise<Envelope<TokenListing & { readonly token: string }>>;
    /** `sessions` are those of the people who are signed in, if there are any. */
    list(): Promise<
      Envelope<{ readonly tokens: readonly TokenListing[]; readonly sessions?: readonly TokenListing[] }>
    >;
    /** Removes the token of that name, and ends that person's sessions. */
    revoke(request: RequestOf<'tokens.revoke'>): Promise<Envelope<TokenListing>>;
  };
  /** Does what a server does beside HTTP: fires the triggers, and keeps its runs going. It throws. */
  service(options?: ServiceOptions): Promise<Service>;

  /** Drives the cluster's runs, with this environment's credentials, until its signal or `close`. */
  work(options?: WorkOptions): Promise<Envelope<null>>;

  /** Interrupts the runs that are still going, waits for those that follow them, and closes the store and connections. */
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
  /** The same, saying why it refuses. It takes a project's token, a session's, or a CI job's identity token. */
  authenticate(token: string): Promise<Envelope<Identity>>;
  /** Present if `WRIT_OIDC_ISSUER` is set. */
  readonly signIn?: SignIn;
  /** Ends the session with this token. Any other token is left as it is. */
  signOut(token: string): Promise<void>;
  /** Hands a webhook's request to its trigger. */
  deliver(delivery: Delivery): Promise<Envelope<Firing>>;
  /** Makes a span of a request, if OpenTelemetry's variables ask for traces. Only for Writ's own server. */
  trace(request: Answered): void;
}
