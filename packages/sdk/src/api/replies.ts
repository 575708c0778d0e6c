import type { Verdict } from '@writ/charter';
import type { Inputs } from '@writ/doctrine';
import type { Actor, Effect, RunStatus, Transport } from '@writ/engine-api';
import type { ErrorData, JsonObject } from '@writ/kernel';
import type { PruneReport } from '@writ/runtime';

/** The reply to every call. No call throws, prints or exits. */
export type Envelope<Data> = { readonly contractVersion: string } & (
  | { readonly ok: true; readonly data: Data; readonly error: null }
  /** A run that failed or waits still has its `data`. */
  | { readonly ok: false; readonly data: Data | null; readonly error: ErrorData }
);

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

export interface SearchResults {
  /** The names of the capabilities and operations below, best first. */
  readonly ranked: readonly string[];
  readonly capabilities: readonly CapabilityListing[];
  /** One that several forges share is listed once, and `alsoIn` names the other providers. */
  readonly operations: readonly (OperationListing & { readonly alsoIn?: readonly string[] })[];
  /** How many operations match, listed or not. */
  readonly total: number;
  /** What to try, if nothing matches well. */
  readonly hint?: string;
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
  /** What the charter asks for fails the check if it is missing; all else that is not set up only warns. */
  readonly checks: readonly {
    readonly kind: 'secret' | 'program' | 'credential' | 'login' | 'agent' | 'sandbox' | 'capability' | 'rule';
    readonly name: string;
    readonly status: 'ok' | 'warning' | 'error';
    readonly detail: string;
  }[];
  /** The project's edition, and a sentence for each thing that `edition: 2` would change. */
  readonly edition?: { readonly current: 1 | 2; readonly changes: readonly string[] };
}

export interface PolicyCheck {
  /** The strictest of its actions' decisions. */
  readonly decision: 'allow' | 'ask' | 'deny';
  readonly actions: readonly {
    readonly action: string;
    readonly effect: 'read' | 'write' | 'destroy';
    readonly resource: string | null;
    readonly decision: PolicyCheck['decision'];
    /** Whom the rules want approvals from. Each entry must be met. */
    readonly approvers?: Verdict['approvers'];
    readonly reason: string;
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
  /** Present if runs were pruned instead. */
  readonly pruned?: PruneReport;
}

export interface RunListing {
  readonly id: string;
  readonly capability: string;
  readonly project: string;
  readonly actor: Actor;
  readonly status: RunStatus;
  readonly startedAt: string;
  readonly endedAt: string | null;
  /** How many steps and items of a run that succeeded failed under `continueOnError`. */
  readonly failedSteps?: number;
  /** Who or what started it. */
  readonly by?: string;
  /** The inputs that it started with. Those too long for a list are only named, in `longInputs`. */
  readonly inputs?: JsonObject;
  readonly longInputs?: readonly string[];
  /** With `needsPerson`: how many events it has. While that stays the same, so does what it waits for. */
  readonly events?: number;
}

/** A pinned pack, with the commit that its `ref` names now. `diff` is empty if the pack's files are the same. */
export interface PackUpdate {
  readonly git: string;
  readonly ref?: string;
  readonly path?: string;
  readonly from: string;
  readonly to: string;
  readonly diff: string;
}
