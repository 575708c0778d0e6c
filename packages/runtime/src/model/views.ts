import type { Override } from '@writ/charter';
import type { Actor, Effect, RunStatus, StepStatus, Transport, Usage } from '@writ/engine-api';
import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type { PlanAhead } from './ahead.ts';
import type { Event, Provenance, Timed, Wait } from './events.ts';
import type { Execution } from './execution.ts';
import type { GuardEvent } from './guard.ts';
import type { Tally } from './state/answers.ts';

/** A run as callers see it. Secrets are masked, and times are ISO 8601. An undo or a rollback adds `undone` and `left`. */
export interface RunView extends Provenance, Partial<UndoReport> {
  readonly id: string;
  readonly capability: string;
  readonly status: RunStatus;
  readonly actor: Actor;
  /** Who or what started it. */
  readonly by?: string;
  /** The reasons that people have given to pass rules. */
  readonly overrides?: readonly Override[];
  /** The run whose agent and result it goes on with. */
  readonly continues?: string;
  readonly startedAt: string;
  readonly endedAt: string | null;
  /** When `gc` dropped its large values and logs. Absent unless it has. */
  readonly prunedAt?: string;
  readonly inputs: JsonObject;
  /** The capability's `outputs`, or the output of a single operation. Null until the run has succeeded. */
  readonly outputs: Json;
  /** What orders its top-level steps. */
  readonly strategy: string;
  /** The reasons that the top-level strategy gave, in order. */
  readonly decisions?: readonly string[];
  readonly error: ErrorData | null;
  /** How many steps and items failed under `continueOnError`. Absent if none did. */
  readonly failedSteps?: number;
  /** In the reply of `resume`: the capability now differs from the one that the run follows. */
  readonly capabilityChanged?: true;
  /** The execution contract when the run began. Null without agent steps. */
  readonly execution: Execution | null;
  readonly waiting: readonly WaitView[];
  /** What people have said to its steps, oldest first: the latest 1,000. Absent if nobody has. */
  readonly answers?: readonly AnswerView[];
  /** While it is stopped for approval: all that it still means to write. `approve` with `plan` approves that. */
  readonly ahead?: PlanAhead;
  /** Writes whose outcome nobody has seen. */
  readonly unknownOutcomes: readonly { readonly step: string; readonly operation: string }[];
  /** Where its work is, if it has left any on a branch of its own. */
  readonly branches?: readonly BranchView[];
  /** What its agents have reported. `unmetered` names the steps whose cost is not in `usd`. */
  readonly usage?: Usage & { readonly unmetered: readonly string[] };
  /** Flat, in plan order, 1,000 at a time. */
  readonly steps: readonly StepView[];
  /** Present if there are more steps: pass it to `show`. */
  readonly cursor?: string;
}

export interface BranchView {
  /** Primary holds the result. A lane is listed while it holds work that was not landed. */
  readonly surface: 'primary' | 'lane' | 'coord';
  readonly lane: string | null;
  /** The remote, if the branch is in a clone that Writ keeps. */
  readonly repo: string | null;
  readonly branch: string;
  readonly commit: string | null;
  /** The command that takes it into a checkout of that repository. For coord, the one that shows it. */
  readonly take: string;
  /** Why some of the worktree's files could not be committed to it. */
  readonly problem?: string;
}

/** One lane of a run, for comparing it with its rivals. */
export interface LaneWork {
  readonly lane: string;
  readonly repo: string | null;
  readonly branch: string;
  readonly landed: boolean;
  readonly verdicts: readonly {
    readonly step: string;
    readonly gate: string;
    readonly verdict: 'pass' | 'fail' | 'cannot_evaluate';
    readonly message: string;
    readonly tree: string | null;
  }[];
  /** A git patch against its base. Null if its repository cannot be read here. */
  readonly diff: string | null;
}

export type WaitView = Omit<Wait, 'until' | 'approvers'> & {
  readonly step: string;
  /** Its path with each item's name in place of its number, if it lies in a named item. */
  readonly stepName?: string;
  readonly until?: string;
  /** For each rule that wants more than anybody's yes: who has approved, how many are missing, and who they can be. */
  readonly approvers?: readonly (Tally & { readonly awaited?: readonly string[] })[];
};

/** What one person said to a step that waited. */
export interface AnswerView {
  readonly step: string;
  readonly stepName?: string;
  /** What the step waited for, and the digest and message of that wait. A plan's approval needs no message. */
  readonly reason: Wait['reason'];
  readonly digest: string;
  readonly message?: string;
  readonly kind: 'approve' | 'reject' | 'done' | 'retry' | 'fail';
  readonly by: string;
  readonly answeredAt: string;
  readonly note?: string;
  /** They approved the run's whole plan. */
  readonly withPlan?: true;
  /** What was approved has been sent, or the `approve` step has been passed. */
  readonly wentAhead?: true;
  /** They said that the write took effect, and gave no output. `resolve` still takes one. */
  readonly lacksOutput?: true;
}

export interface StepView {
  /** Its ancestors' segments and its own, joined by `/`. A segment is an id, a step's number, or `[n]` for an item. */
  readonly path: string;
  readonly id: string | null;
  readonly label: string;
  /** If it is an item of a `for`: what `key` gave, or the item itself if that is short. */
  readonly name?: string;
  /** Once it has started within a named item: its path with names in place of numbers. */
  readonly stepName?: string;
  /** 0 at the top level. */
  readonly depth: number;
  /** A compound's strategy; null for a primitive. */
  readonly strategy: string | null;
  /** The paths of the siblings that it waits for. */
  readonly needs?: readonly string[];
  readonly status: StepStatus;
  readonly operation: string | null;
  readonly transport: Transport | null;
  /** Null if it is over 64 KiB: see `outputRef`. */
  readonly output: Json;
  /** Pass `hash` to `value` to read a large output. */
  readonly outputRef?: { readonly hash: string; readonly bytes: number };
  readonly error: ErrorData | null;
  readonly startedAt?: string;
  readonly endedAt?: string;
  /** Its latest action as policy judged it. */
  readonly action?: { name: string; effect: Effect; verdict: string; resource?: string; params: JsonObject };
  /** Where that action happened, unless it was primary. */
  readonly surface?: string;
  readonly agent?: AgentStepView;
  /** How often `retry` or `until` tried it, if more than once. */
  readonly tries?: number;
  /** The reasons that its strategy gave, in order. */
  readonly decisions?: readonly string[];
}

/** The agent that a step chose and why, and then the model. */
export interface AgentStepView {
  readonly name: string;
  readonly reason:
    | 'named'
    | 'session'
    | 'fallback'
    | 'best_record'
    | 'exploring'
    | 'poor_record'
    | 'insufficient_signal';
  readonly detail?: string;
  /** Null for a host, and before the first turn. Within it, a null `model` is the agent's own default. */
  readonly model: { readonly source: string; readonly family: string | null; readonly model: string | null } | null;
  readonly usage: Usage;
  /** The agent's latest answer, however the step stands. A long one is cut. */
  readonly lastMessage?: string;
}

/** A journaled event as callers see it: secrets masked, and without the pinned plan and charter. */
export type ShownEvent = Timed<Event | GuardEvent> & { readonly run: string; readonly seq: number };

export interface LogPage {
  readonly run: string;
  readonly lines: readonly {
    readonly step: string;
    readonly stream: string;
    readonly text: string;
    readonly at: string;
  }[];
  /** With `tail` or `grep`: how many of the wanted lines, before these, did not fit the page. */
  readonly omitted?: number;
  /** Present if there is more, or the run is live: pass it back for the next page. */
  readonly cursor?: string;
}

export interface AuditReport {
  readonly runs: number;
  readonly events: number;
  /** The hash of the ledger's last line. Keep it elsewhere, and later pass it as `head`. Null for an empty store. */
  readonly head: string | null;
  readonly problems: readonly string[];
}

/** The work on one of a run's branches, since the commit that the branch began at. */
export interface Patch {
  /** Null for primary. */
  readonly lane: string | null;
  readonly repo: string | null;
  readonly branch: string;
  /** Null if git no longer has it. */
  readonly diff: string | null;
}

/** One step, with its output and parameters however large they are. */
export interface StepDetail extends StepView {
  readonly run: string;
  /** For an agent step: what was said, in order. `by` is the agent or the person, and absent for the task. */
  readonly conversation?: readonly {
    readonly kind: 'prompt' | 'message' | 'question' | 'answer';
    readonly by?: string;
    readonly text: string;
  }[];
  /** What people have said to it and to the steps within it. */
  readonly answers?: readonly AnswerView[];
  /** The first 1,000 steps within it. */
  readonly steps: readonly StepView[];
}
/** One thing that a write changed, such as a file or an issue. */
type Changed = {
  readonly step: string;
  readonly stepName?: string;
  readonly operation: string;
  readonly subject: string;
};

export type UndoReport = {
  /** Newest first. `action` took it back, and is null if it was found as it had been before. */
  readonly undone: readonly (Changed & { readonly action: string | null })[];
  readonly left: readonly (Changed & { readonly reason: string })[];
};

/** `later` can be told only once the newer writes to the same thing are undone. */
export type UndoPreview = UndoReport & { readonly later: readonly Changed[] };
