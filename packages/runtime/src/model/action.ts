import type { Asker, Charter, Verdict } from '@writ/charter';
import type { Tables } from '@writ/commands';
import type { Actor, Environment, Finding, Provider, ProviderHost } from '@writ/engine-api';
import type { Json, JsonObject, WritError } from '@writ/kernel';
import type { ActionRecord, UndoFacts, Wait } from './events.ts';
import type { Providers } from './parts.ts';
import type { Intent } from './state/state.ts';

/** What policy has said of an action, and how the journal names it. */
export interface Judged {
  readonly record: ActionRecord;
  readonly verdict: Verdict;
  /** Names it in a denial or a rejection. Default: the action on its resource. */
  readonly what?: string;
}

/** Anything that a run does to the world: an operation, a gate's command, an agent's turn, a clone, a land. */
export interface Action extends Judged {
  readonly node: { readonly path: string };
  readonly cancel: AbortSignal;
  readonly deadline: AbortSignal;
  /** The same for every try of a write. With it, the intent is synced to disk first and the outcome is kept. */
  readonly key?: string | undefined;
  /** What follows when nobody saw how a write ended. Without it, the step is in doubt. */
  readonly recovery?: Recovery | undefined;
  /** The step, and not its operation, says that it is safe to repeat. The intent keeps that. */
  readonly idempotent?: boolean | undefined;
  /** Only finds out how an earlier try ended, and sends nothing. */
  readonly onlyRecover?: boolean;
  /** Wraps all that follows a verdict other than `deny`. */
  around?(proceed: () => Promise<Json>): Promise<Json>;
  /** Looks at the world before anybody is asked. What it returns replaces these parts of the action. */
  prepare?(): Promise<Partial<Action>>;
  /** The address that a write goes to. */
  readonly endpoint?: string | undefined;
  /** What the parameters stand for now, such as the commit behind a branch. */
  readonly pinned?: JsonObject | undefined;
  /** It can change nothing outside a worktree of Writ's own. */
  readonly contained?: boolean | undefined;
  /** An agent chose it while at work, so no plan has shown it. */
  readonly unplanned?: boolean | undefined;
  /** Called if policy asks. */
  approval?(pinned: JsonObject | undefined): Promise<Approval> | Approval;
  /** What it may go on to do at a time when it cannot wait. If policy asks about that, it is asked now. */
  readonly alsoAsk?: readonly (Judged & Pick<Action, 'approval'>)[] | undefined;
  /** Facts from just before a write, which are journaled with its intent. */
  before?(facts: Facts): Promise<JsonObject | undefined>;
  /** What it takes to undo the write, likewise. */
  undoFacts?(facts: Facts): Promise<UndoFacts | undefined>;
  /** The key of the write that it takes back. */
  readonly reverses?: string;
  /** Who has approved it already, with that write. */
  readonly approvedBy?: string | undefined;
  perform(facts: Facts): Promise<Json>;
  /** Whether a write that failed with this error may have taken effect all the same. */
  mayHaveWritten?(error: WritError): boolean;
}

/** A `disposable` write that was stopped has simply failed: nobody needs to know how far it got. */
export type Recovery = 'idempotent' | 'disposable' | Prober;

export interface Prober {
  /** Asks the platform about the write as it was sent. It does not throw. */
  find(intent: Intent): Promise<Finding<Json>>;
  readonly rejectsDuplicates?: boolean | undefined;
  readonly settleMs?: number | undefined;
}

export interface Facts {
  readonly pinned?: JsonObject | undefined;
  readonly before?: JsonObject | undefined;
}

export interface Approval {
  /** What an answer is bound to. If any of it changes, the person is asked again. */
  readonly boundTo: Readonly<Record<string, unknown>>;
  /** What the person is shown. It may cost a request, so it is called only if somebody must be asked. */
  show?(): Promise<NonNullable<Wait['write']>> | NonNullable<Wait['write']>;
}

/** All that it takes to judge an action. It needs no run. */
export interface Classifier {
  readonly providers: Providers;
  /** The strictest verdict holds. */
  readonly policies: readonly Charter['policy'][];
  /** The capability that asks, for a rule's condition. */
  readonly capability: string;
  /** The folder of Writ's own state, which no action may touch. */
  readonly home: string;
  readonly lines: LineSettings;
  /** Who an action of this actor is for, and the time. Default: nobody, at present. */
  asker?(actor: Actor): Asker;
  host(provider: Provider): ProviderHost;
}

/** What a project says about command lines. */
export interface LineSettings {
  /** The project's folder. */
  readonly root: string;
  /** The `commands:` of the charter, its packs and the floors. */
  readonly tables: readonly Tables[];
  /** The variables that every program gets. */
  readonly env: Environment;
  /** The further variables that choose the account of one program. */
  accountOf(program: string): Readonly<Record<string, string>>;
  /** What is found in a line sets its effect: where that is stricter, as a floor's edition 2 asks, or always. */
  readonly counts: 'never' | 'stricter' | 'always';
}

export function describeAction({ action, resource }: Pick<ActionRecord, 'action' | 'resource'>): string {
  return resource ? `${action} on ${resource}` : action;
}
