import type { Position } from '@writ/kernel';

export type Decision = 'allow' | 'ask' | 'deny';
type Actor = 'person' | 'agent';
type Effect = 'read' | 'write' | 'destroy';

/** The `policy` of one file, as written. */
export type PolicyText = {
  readonly programs?: readonly string[];
  /** In lower case and ASCII, as a URL spells them. */
  readonly hosts?: readonly string[];
  readonly paths?: { readonly read?: readonly string[]; readonly write?: readonly string[] };
  readonly defaults?: { readonly [A in Actor]?: { readonly [E in Effect]?: Decision } };
  readonly rules: readonly Rule[];
};

export type Rule = {
  readonly decision: Decision;
  /** It applies to an action that any of them names. */
  readonly patterns: readonly string[];
  readonly resources?: readonly string[];
  readonly actor?: Actor;
  /** A CEL expression. */
  readonly if?: string;
  readonly reason?: string;
  readonly position: Position;
};
