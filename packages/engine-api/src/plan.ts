import type { Json, JsonObject, Position } from '@writ/kernel';
import type { AgentFeature, Tier } from './agent.ts';

/** CEL source. Opaque at this layer. */
export type Expression = string;
/** A value whose strings may hold `${…}`. Opaque at this layer. */
export type Template = Json;

export type StepStatus = 'pending' | 'running' | 'waiting' | 'succeeded' | 'failed' | 'skipped' | 'cancelled';
export type RunStatus = 'running' | 'waiting' | 'interrupted' | 'succeeded' | 'failed' | 'cancelled';
export type WaitReason = 'approval' | 'in_doubt' | 'budget' | 'host' | 'question' | 'lock' | 'timer';
export type Actor = 'person' | 'agent';

/** There are two plan items and no third. Both are immutable, and are stored with the run that follows them. */
export type PlanItem = Primitive | Compound;

/** Dispatches one worker. */
export interface Primitive extends Item {
  readonly kind: 'primitive';
  readonly work: Work;
}

/** Holds children, a strategy that starts them, and what it takes to be complete. */
export interface Compound extends Item {
  readonly kind: 'compound';
  readonly children: readonly PlanItem[];
  readonly strategy: {
    readonly name: string;
    readonly options?: JsonObject;
    /** What the strategy's functions of these names said for these options. */
    readonly steers?: boolean;
    readonly watches?: boolean;
    readonly sets?: readonly string[];
    readonly adds?: boolean;
  };
  /** How many children must count. Default: all. */
  readonly completion?: number;
  /** Failed children count towards `completion` too. */
  readonly countsSettled?: boolean;
  /** Start nothing more after a failure. */
  readonly failFast?: boolean;
  /** The one child stands for a child per item. `name` names each, and `after` gives the names that it waits for. */
  readonly each?: {
    readonly items: Template;
    readonly as: string;
    readonly name?: Template;
    readonly after?: Template;
  };
  /** Its one child is this capability of the plan, which sees `with` as its inputs and none of the caller's steps. */
  readonly call?: { readonly capability: string; readonly with: JsonObject };
  readonly output?: Template;
  readonly outputPosition?: Position;
  readonly onFailure?: Compound;
  readonly finally?: Compound;
  /** Compounds with the same value take turns, across runs. */
  readonly lock?: Template;
  /** It stands for its first child (`retry`, `until`, `uses`, `attempts`, `onConflict`), and the two are shown as one step. */
  readonly wraps?: boolean;
}

interface Item {
  /** Its segment of a step path: the id, or its number among its siblings, from 1. */
  readonly key: string;
  readonly id?: string;
  /** One line for people. */
  readonly label: string;
  readonly position?: Position;
  readonly if?: Expression;
  /** Keys of the siblings that it waits for, declared and inferred. */
  readonly needs?: readonly string[];
  /** One met need is enough. */
  readonly joinAny?: boolean;
  readonly startWhen?: Expression;
  /** Default: orchestrated. */
  readonly dispatch?: 'choreographed' | 'hybrid';
  /** The `vars.x` and `steps.x` that it reads. Present under a strategy that asks for them. */
  readonly reads?: readonly Expression[];
  readonly expect?: readonly { readonly that: Expression; readonly message?: string; readonly position?: Position }[];
  readonly timeoutMs?: number;
  readonly continueOnError?: boolean;
  /** Where it and its descendants run. */
  readonly lane?: Template;
  readonly executionTarget?: string;
  readonly repo?: { readonly url: Template; readonly ref?: Template };
  /** It and its descendants are judged as this actor, whoever started the run. */
  readonly actor?: Actor;
}

export type Work =
  | OperationWork
  | AgentWork
  | { readonly type: 'set'; readonly values: { readonly [name: string]: Template } }
  /** Reverses the writes of the compound whose `onFailure` it is in, or those of the run that the plan undoes. */
  | { readonly type: 'undo' }
  | { readonly type: 'wait'; readonly duration: Template }
  | {
      readonly type: 'approve';
      readonly text: Template;
      /** The names and groups that may answer, how many different people must, and whether the run's starter counts. */
      readonly approvers?: readonly string[];
      readonly approvals?: number;
      readonly selfApprove?: boolean;
    }
  | { readonly type: 'gate'; readonly gates: readonly [PinnedGate] }
  | {
      readonly type: 'land';
      readonly lane: Template;
      readonly gates: readonly PinnedGate[];
      readonly message?: Template;
    };

/** A gate as it was when the plan was made. Nothing in it is a template. */
export type PinnedGate = {
  readonly name: string;
  /** `capability`, `project`, `built-in` or a pack's name. */
  readonly origin: string;
  readonly argv: readonly string[];
  readonly executionTarget?: string;
  readonly requires: readonly string[];
  readonly protect: readonly string[];
  readonly severity: 'blocking' | 'warn';
  readonly timeoutMs?: number;
  readonly allowEmpty: boolean;
};

export interface OperationWork {
  readonly type: 'operation';
  readonly provider: string;
  readonly operation: string;
  /** The names are fixed here. A value fills one parameter and can add no other. */
  readonly params: { readonly [name: string]: Template };
  readonly idempotent?: boolean;
  /** It is asked again and again for its answer, so a recorded success is not reused. */
  readonly polls?: boolean;
}

export interface AgentWork {
  readonly type: 'agent';
  /** These are templates. */
  readonly agent: string;
  readonly prompt: string;
  readonly model?: string;
  readonly persona?: string;
  readonly skills?: readonly string[];
  readonly delegate?: readonly string[];
  readonly fallback?: readonly string[];
  /** These are fixed. */
  readonly access: 'read' | 'edit';
  readonly tier?: Tier;
  readonly schema?: JsonObject;
  readonly session?: string;
  readonly tools?: readonly string[];
  readonly gates: readonly PinnedGate[];
  /** Set where the step makes its attempts itself. Otherwise they are turns of a compound around it. */
  readonly attempts?: number;
  readonly questions?: boolean;
  /** Its task is to settle the merge of primary into its lane. */
  readonly mends?: boolean;
  readonly requires?: readonly AgentFeature[];
  readonly budget?: Budget;
}

export type Budget = { readonly usd?: number; readonly tokens?: number; readonly durationMs?: number };
