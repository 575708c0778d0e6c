import type { Position } from '@writ/kernel';
import type { CommandTables } from './commands.ts';

export type Decision = 'allow' | 'ask' | 'deny';
type Actor = 'person' | 'agent';
type Effect = 'read' | 'write' | 'destroy';

/** The `policy` of one file, as written. */
export type PolicyText = {
  /** The same file's `commands:`. */
  readonly commands?: CommandTables;
  readonly programs?: readonly string[];
  /** In lower case and ASCII, as a URL spells them. */
  readonly hosts?: readonly string[];
  readonly paths?: { readonly read?: readonly string[]; readonly write?: readonly string[] };
  readonly defaults?: { readonly [A in Actor]?: { readonly [E in Effect]?: Decision } };
  readonly rules: readonly Rule[];
};

/** Who must answer an `ask` rule or an `approve` step. */
export type ApprovalKeys = {
  /** Names and groups. */
  readonly approvers?: readonly string[];
  /** How many different people must approve. */
  readonly approvals?: number;
  /** Whether the run's starter counts. */
  readonly selfApprove?: boolean;
};

/** The members of each group, by its name. */
export type Groups = Readonly<Record<string, readonly string[]>>;

export type Rule = ApprovalKeys & {
  readonly decision: Decision;
  /** It applies to an action that any of them names. */
  readonly patterns: readonly string[];
  readonly resources?: readonly string[];
  readonly actor?: Actor;
  /** A CEL expression. */
  readonly if?: string;
  /** The names and groups that may pass it with a reason. */
  readonly override?: readonly string[];
  readonly reason?: string;
  readonly position: Position;
};
