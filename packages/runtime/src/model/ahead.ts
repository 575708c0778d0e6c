import type { Effect } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';

/** All that a waiting run still means to write, beyond what waits now. */
export type PlanAhead = {
  /** Stands for these writes and for what waits now. */
  readonly digest: string;
  readonly writes: readonly WriteAhead[];
  /** There are further steps, which were not looked at. */
  readonly more?: boolean;
};

export type WriteAhead = {
  /** As people see it. `[*]` stands for the items of a list that is not known yet. */
  readonly step: string;
  /** The same, with items by their names. */
  readonly stepName?: string | undefined;
  readonly operation: string;
  readonly action: string;
  readonly effect: Effect;
  readonly resource?: string | undefined;
  readonly verdict: 'allow' | 'ask' | 'deny';
  /** The parameters that are known now, and the names of the others. */
  readonly params: JsonObject;
  readonly knownLater: readonly string[];
  /** A raw request or a program. */
  readonly raw?: boolean | undefined;
  readonly endpoint?: string | undefined;
  /** What its parameters stand for now, unless an earlier step may change that. */
  readonly pinned?: JsonObject | undefined;
  /** The hashes of the files that decide what it does. */
  readonly files?: Json | undefined;
  /** What its undo does, if it has one. */
  readonly undo?: string | undefined;
  /** Whether approving the plan approves it. Otherwise it asks when it is reached. */
  readonly covered: boolean;
};

/** What a write does cannot be told from its name and resource, or cannot be taken back. */
export const mustBeExact = ({ raw, effect }: Pick<WriteAhead, 'raw' | 'effect'>): boolean =>
  raw === true || effect === 'destroy';
