import type { Change, Effect } from '@writ/engine-api';
import type { ErrorData, JsonObject } from '@writ/kernel';
import type { Execution } from './execution.ts';
import type { RunView, StepView } from './views.ts';

/** What a run would do. Nothing in it has been written. */
export interface PlanView extends Pick<RunView, 'decisions'> {
  readonly capability: string;
  readonly inputs: JsonObject;
  /** Flat, in plan order. */
  readonly steps: readonly PlannedStep[];
  /** The execution contract. Null without agent steps. */
  readonly execution: Execution | null;
  readonly warnings: readonly ErrorData[];
  /** Stands for the capability, the charter, the inputs and the writes shown. `run` can be held to it. Empty for a trial. */
  readonly digest: string;
  /** Of a trial: what its steps changed. */
  readonly diffs?: readonly TrialDiff[];
  /** Why the run would be refused or would fail, as far as that is known now. */
  readonly error: ErrorData | null;
}

/** The changes in one worktree of a trial. `repo` is null for the project, and `lane` for primary. */
export interface TrialDiff {
  readonly repo: string | null;
  readonly lane: string | null;
  readonly patch: string;
}

export interface PlannedStep
  extends Pick<
    StepView,
    | 'path'
    | 'id'
    | 'label'
    | 'name'
    | 'stepName'
    | 'depth'
    | 'strategy'
    | 'needs'
    | 'operation'
    | 'transport'
    | 'decisions'
  > {
  /**
   * `read` and `computed` were really done. `planned` would be done, with what is shown. `unchanged` would write
   * nothing. `later` depends on something that only a run can tell. A trial has done what is `tried`.
   */
  readonly state: 'read' | 'computed' | 'planned' | 'unchanged' | 'later' | 'skipped' | 'failed' | 'tried';
  /** Why a trial did not perform it. */
  readonly untried?: string;
  /** What policy judges it to be. */
  readonly action?: string;
  readonly effect?: Effect;
  readonly verdict?: 'allow' | 'ask' | 'deny';
  /** What policy may say once the values that are known later are there. With `ask`, so is `verdict`. */
  readonly mayBe?: 'ask' | 'deny';
  readonly reason?: string;
  readonly resource?: string;
  /** An escape hatch: a raw request or a program. */
  readonly raw?: boolean;
  /** The parameters that are known now. */
  readonly params?: JsonObject;
  /** The names of those that are not. */
  readonly knownLater?: readonly string[];
  readonly changes?: readonly Change[];
  /** Of a write: what its undo does, or null if it has none. */
  readonly undo?: string | null;
  readonly error?: ErrorData;
}
