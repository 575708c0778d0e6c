import type { Approvers, Override, Verdict } from '@writ/charter';
import type { Actor, Change, Effect, PlanItem, ProcessGroup, Transport, TreeName, WaitReason } from '@writ/engine-api';
import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type { PlanAhead } from './ahead.ts';
import type { Execution } from './execution.ts';
import type { Continued } from './stored/notes.ts';

/** What a journal holds. `step` is a step's path; the run's root has the empty path. */
export type Event = RunEvent | StepEvent | ActionEvent;

export type EventOf<Type extends Event['type']> = Extract<Event, { readonly type: Type }>;

export type Timed<E = Event> = E & {
  /** Milliseconds since 1970. */
  readonly at: number;
  /** The fields that are stored apart and were not loaded. */
  readonly large?: Readonly<Record<string, Large>>;
};

export type Large = {
  readonly hash: string;
  /** The length of the value's JSON. */
  readonly bytes: number;
  /** The blobs that a very large output was cut into. */
  readonly parts?: readonly { readonly hash: string }[];
};

/** Where a run came from, if not from a person at the project. */
export interface Provenance {
  /** The commit that it was asked to run on. */
  readonly repo?: { readonly url: string; readonly commit: string };
  /** The subject of the identity token that a CI job started it with. The server has verified it. */
  readonly workload?: string;
  /** What a CI job said of itself. Nobody has checked it. */
  readonly reported?: { readonly job: string; readonly actor?: string };
  /** The run whose event made a trigger start it. */
  readonly follows?: string;
}

export type RunEvent =
  | {
      readonly type: 'run.started';
      readonly run: string;
      readonly capability: string;
      readonly project: string;
      readonly cwd: string;
      readonly actor: Actor;
      /** Who or what started it: a user, a token or a trigger. */
      readonly by?: string;
      /** The groups that the starter's sign-in supplied. */
      readonly groups?: readonly string[];
      readonly override?: Override;
      /** The name or path that it was started by, or null for text and single operations. */
      readonly source?: string | null;
      /** The runs of a project that name the same queue run one at a time. */
      readonly queue?: string;
      readonly repo?: Provenance['repo'];
      readonly workload?: Provenance['workload'];
      readonly reported?: Provenance['reported'];
      readonly follows?: Provenance['follows'];
      readonly inputs: JsonObject;
      /** The commit that the project's checkout was at. */
      readonly commit?: string;
      /** What `run.branch` reads. */
      readonly branch?: string;
      readonly continues?: Continued;
      /** The execution contract when it began, if it has agent steps. */
      readonly execution?: Execution;
      /**
       * The names that steps use as secrets, such as `['inputs', 'password']`. A run without this field learns no
       * secrets, since its approvals are bound to the values as they are.
       */
      readonly secretSources?: readonly (readonly string[])[];
      /** The pinned plan and charter, and the version of their stored form if that is not 1. */
      readonly format?: number;
      readonly plan: Json;
      readonly charter: Json;
    }
  /**
   * A new owner goes on. With `reopen`, the failed steps start again and those in `restart` begin anew. With
   * `plan`, the run follows that one from here on.
   */
  | ({
      readonly type: 'run.resumed';
      readonly reopen?: boolean;
      readonly restart?: readonly string[];
      readonly rewind?: Rewind;
      readonly override?: Override;
    } & Partial<Reloaded>)
  | { readonly type: 'run.waiting'; readonly wakeAt?: number; readonly ahead?: PlanAhead }
  | { readonly type: 'run.interrupted' }
  | { readonly type: 'run.ended'; readonly status: 'succeeded' | 'failed' | 'cancelled'; readonly error?: ErrorData }
  /** The values of these fields that were stored apart may be gone. Nothing follows it. */
  | { readonly type: 'run.pruned'; readonly by: string; readonly fields: readonly string[] }
  /** A fact that outlives any one step, such as a lane that was made. */
  | { readonly type: 'run.noted'; readonly name: string; readonly value: Json };

/** What a reload replaces of a run's first event. */
export type Reloaded = {
  readonly plan: Json;
  readonly inputs: JsonObject;
  readonly execution: Execution | undefined;
  readonly secretSources: readonly (readonly string[])[] | undefined;
};

/** How `resume --reload`, `--from` or `--failed` takes a run back. All but `renew` list steps by path. */
export type Rewind = {
  /** Names the request, so that one which is delivered twice is carried out once. */
  readonly id: string;
  readonly by: string;
  /** Done again from their start. */
  readonly forget: readonly string[];
  /** Failures that the run had gone past, which start again. */
  readonly retry: readonly string[];
  /** Compounds that go on, though they may have lost no child. */
  readonly reopen: readonly string[];
  /** The keys whose writes are new ones from here on. */
  readonly renew: readonly string[];
  /** The `approve` steps that must have their answer before anything else goes on. */
  readonly askAgain: readonly string[];
  /** The output of a write that a person had settled without one. */
  readonly supplied?: { readonly key: string; readonly output: Json };
};

export type StepEvent = { readonly step: string } & (
  | {
      readonly type: 'step.started';
      readonly label: string;
      /** Its path with each item's name in place of its number, where that differs. */
      readonly stepName?: string;
      /** Its place among its parent's children, or which handler it is. */
      readonly child: number | 'onFailure' | 'finally';
      readonly compound?: boolean;
      readonly bindings?: JsonObject;
      readonly sets?: JsonObject;
      readonly memo?: Json;
      readonly again?: boolean;
    }
  /** A compound has passed its `if`, and has worked out what its children need. */
  | {
      readonly type: 'step.opened';
      readonly items?: readonly Json[];
      /** What `key` and `after` gave for each item, the second as indexes. */
      readonly names?: readonly string[];
      readonly after?: readonly (readonly number[])[];
      readonly inputs?: JsonObject;
      readonly lock?: string;
      /** The run must first reach the head of its queue. */
      readonly queued?: boolean;
    }
  | { readonly type: 'step.decided'; readonly reason?: string; readonly newRound?: boolean }
  | { readonly type: 'step.expanded'; readonly children: readonly PlanItem[] }
  | { readonly type: 'step.waiting'; readonly wait: Wait }
  /** It names its step again, for a reader who has missed the start. An operation needs no label: its action follows. */
  | { readonly type: 'step.continued'; readonly label?: string; readonly stepName?: string }
  | { readonly type: 'step.answered'; readonly answer: Answer }
  /** Its ending is decided, and it waits for its work to stop and its handlers to run. */
  | ({ readonly type: 'step.closing' } & Ending)
  | ({ readonly type: 'step.settled' } & Ending)
  /** A fact that a worker needs again if the step is resumed. */
  | { readonly type: 'step.noted'; readonly name: string; readonly value: Json }
  | { readonly type: 'step.log'; readonly stream: 'stdout' | 'stderr' | 'note'; readonly text: string }
  | { readonly type: 'step.spawned'; readonly group: ProcessGroup }
);

export type ActionEvent = { readonly step: string } & (
  | ({ readonly type: 'action.denied'; readonly reason: string } & ActionRecord)
  /** With a `key` it is a write's intent, synced to disk before anything leaves. */
  | ({
      readonly type: 'action.began';
      readonly key?: string;
      readonly idempotent?: boolean;
      readonly approvedBy?: string;
      /** The rules that it would have met, and who passed them. */
      readonly overridden?: Verdict['overridden'];
      /** The address that a write was sent to. */
      readonly endpoint?: string;
      readonly pinned?: JsonObject;
      readonly before?: JsonObject;
      readonly undo?: UndoFacts;
      /** The key of the write that this one takes back, in its own run or in the one that it undoes. */
      readonly reverses?: string;
    } & ActionRecord)
  | {
      readonly type: 'action.ended';
      readonly operation: string;
      readonly key?: string;
      readonly outcome: 'succeeded' | 'failed' | 'unknown';
      /** Where the outcome did not come from the reply: a probe found it, or a person stated it. */
      readonly source?: 'probe' | 'person';
      readonly output?: Json;
      readonly error?: ErrorData;
    }
);

/** What it takes to undo a write. */
export type UndoFacts = {
  readonly before?: JsonObject;
  /** It can fail halfway. */
  readonly partial?: boolean;
  /** The worktree that it was made in. */
  readonly where?: { readonly tree: TreeName; readonly repo?: { readonly url: string; readonly ref?: string } };
  /** Why `before` could not be read. */
  readonly lacking?: string;
};

export type Ending = {
  readonly status: 'succeeded' | 'failed' | 'skipped' | 'cancelled';
  readonly output?: Json;
  readonly error?: ErrorData;
};

/** An action as it was asked for and judged. */
export type ActionRecord = {
  /** As it was spelled, such as `command run`. */
  readonly operation: string;
  /** What policy judged it to be, such as `git push`. */
  readonly action: string;
  readonly transport: Transport;
  readonly effect: Effect;
  /** The one that decided the verdict. */
  readonly resource?: string;
  /** All of them, where there are several. */
  readonly resources?: readonly string[];
  readonly params: JsonObject;
  readonly actor: Actor;
  readonly verdict: 'allow' | 'ask' | 'deny';
  /** Where it happens, unless that is primary. */
  readonly surface?: string;
};

export type Wait = {
  readonly reason: WaitReason;
  /** One or two sentences for the person who must act. */
  readonly message: string;
  /** When it goes on, or times out, by itself. */
  readonly until?: number;
  /** What an answer is bound to. An answer to another digest does not count. */
  readonly digest?: string;
  /** Whose approvals it needs, if not just anybody's. Every entry must be met. */
  readonly approvers?: readonly Approvers[];
  /** What the host is asked to do. */
  readonly envelope?: JsonObject;
  /** What the run has landed before an `approve` step. */
  readonly landed?: readonly Landed[];
  /** The write that waits for approval or is in doubt. */
  readonly write?: ActionRecord & {
    readonly key: string;
    readonly endpoint?: string;
    readonly pinned?: JsonObject;
    readonly changes?: readonly Change[];
    /** What else there is to know of it, as lines under headings: for a push, its commits and files. */
    readonly details?: Readonly<Record<string, readonly string[]>>;
    /** What its undo does, if it has one. An approval covers that in a rollback. */
    readonly undo?: string;
  };
};

/** The work on one branch. A summary is an agent's own claim. */
export type Landed = {
  readonly branch: string | null;
  readonly repo: string | null;
  readonly commit: string;
  /** A git patch. One that is too long is cut, and `whole` is the command that prints it. */
  readonly diff: string;
  readonly whole?: string;
  readonly summaries: readonly { readonly step: string; readonly agent: string; readonly text: string }[];
};

/** What a person said to a waiting step. */
export type Answer = {
  readonly digest: string;
  readonly by: string;
  /** The groups that their sign-in supplied. */
  readonly groups?: readonly string[];
  readonly note?: string;
  /** The digest of the plan that they approved with it. */
  readonly plan?: string;
  /** They gave it by approving that plan earlier, and this is the write's place in it. */
  readonly write?: number;
} & ({ readonly kind: 'approve' | 'reject' | 'retry' | 'fail' } | { readonly kind: 'done'; readonly output?: Json });
