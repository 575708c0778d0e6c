import type { Actor, Effect } from '@writ/engine-api';

/** One action, as an auditor asks about it. Secrets are masked. */
export interface AuditEntry {
  /** When it was begun, denied or asked about, in ISO 8601. */
  readonly at: string;
  /** The id of its run, or of the guard's entry. */
  readonly run: string;
  readonly source: 'run' | 'guard';
  /** Both are null for the guard. */
  readonly capability: string | null;
  readonly step: string | null;
  readonly project: string;
  /** What the project's checkout was at when the run began. Null where that was not recorded. */
  readonly commit: string | null;
  /** What policy judged it to be, such as `git push`. */
  readonly action: string;
  /** How it was spelled, such as `command run`. For the guard, the agent's call. */
  readonly operation: string;
  readonly effect: Effect;
  readonly resources: readonly string[];
  readonly actor: Actor;
  /** Who started the run. For the guard, the user who runs the agent. */
  readonly by: string | null;
  /** The agent whose call the guard judged. Null for a run. */
  readonly agent: string | null;
  readonly decision: 'allow' | 'ask' | 'deny' | 'pass';
  /** Who answered policy's `ask`, joined by commas. */
  readonly approvedBy: string | null;
  /** Who had passed the run's `approve` steps before it. */
  readonly signedOffBy: readonly string[];
  readonly rejectedBy: string | null;
  readonly overriddenBy: string | null;
  /** Why it was denied, rejected or overridden. */
  readonly reason: string | null;
  /** `not_sent` was asked about and never sent. `unknown` is also what an action reads while it is under way. */
  readonly outcome: 'succeeded' | 'failed' | 'unknown' | 'denied' | 'waiting' | 'rejected' | 'not_sent' | 'ran';
  /** Writ did not see the outcome: a person or an agent stated it. */
  readonly reported: boolean;
}

/** An entry as it stands after event number `version`. It is null once another has taken its place. */
export type Row = { readonly key: string; version: number; entry: AuditEntry | null };

/** Below every key of that millisecond, and above all earlier ones. */
export const keyAt = (ms: number): string => sortable(ms, 10);

export const keyOf = (at: number, run: string, seq: number, part = 0): string =>
  `${keyAt(at)}.${encodeURIComponent(run)}.${sortable(seq, 6)}${part ? `.${sortable(part, 3)}` : ''}`;

const sortable = (number: number, width: number) => Math.max(0, Math.floor(number)).toString(36).padStart(width, '0');

/** What an entry says of people until an event says more. */
export const NOBODY = {
  agent: null,
  approvedBy: null,
  signedOffBy: [],
  rejectedBy: null,
  overriddenBy: null,
  reason: null,
  reported: false,
} as const;
