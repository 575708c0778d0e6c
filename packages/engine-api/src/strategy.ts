import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type * as z from 'zod';
import type { Expression, PlanItem, StepStatus } from './plan.ts';

/** Decides which children of a compound start next. It is pure: the same view gives the same decision. */
export interface Strategy<Options = JsonObject> {
  readonly name: string;
  readonly summary: string;
  readonly options: z.ZodType<Options>;
  /** The default of `failFast`. */
  readonly failFast?: boolean;
  /**
   * True if the strategy ends the compound itself with `finish`, and may start a child more than once.
   * Otherwise each child starts at most once and the compound's `completion` ends it.
   */
  steers?(options: Options): boolean;
  /**
   * What orders the children. Under `position`, reading a later sibling is an error. Under `needs`, reading a sibling
   * is a need, and a cycle is an error. Default: neither is checked.
   */
  readonly order?: 'position' | 'needs';
  /** The strategy reads `startWhen` and `reads` itself, and is asked again after each change anywhere in the run. */
  watches?(options: Options): boolean;
  /** The expressions among the options, to be checked with the file. They can read the children's ids. */
  expressions?(options: Options): readonly Expression[];
  /** The names that it binds for children through `Start.bindings`. */
  readonly binds?: readonly string[];
  /** The names in `vars` that it may write through `Start.sets`. */
  sets?(options: Options): readonly string[];
  /** True if it may use `Decision.add`, so that the run is ready for steps that the plan does not show. */
  adds?(options: Options): boolean;
  /** What is wrong with these options for these children, found when the file is validated. */
  check?(options: Options, children: readonly PlanItem[]): readonly string[];
  /** Asked when the compound starts or is resumed, and after a child settles. It may be asked again with no change. */
  next(view: StrategyView<Options>): Decision;
}

export interface StrategyView<Options = JsonObject> {
  readonly options: Options;
  /** How many children there are. Under `for` it is the number of items. */
  readonly size: number;
  child(index: number): PlanItem;
  /** The index of the child with this key, or -1. */
  indexOf(key: string): number;
  /** The children that name this one in `needs`. */
  dependents(index: number): readonly number[];
  /** Under `for` with `after`, the items that each item waits for. */
  readonly after?: readonly (readonly number[])[] | undefined;
  /** A child's latest turn, if it has had one. */
  latest(index: number): Turn | undefined;
  /** Every turn so far, in the order they started. */
  readonly turns: readonly Turn[];
  /** The first child that has had no turn and is not choreographed; `size` if there is none. */
  readonly firstUnstarted: number;
  /** The turns that have not settled. */
  readonly active: ReadonlySet<Turn>;
  /** Nothing is left in the whole run that could change a value. Only a strategy that watches is asked then. */
  readonly idle: boolean;
  /** The turn that has just settled. Without one, consider every child. */
  readonly settled: Turn | undefined;
  /** The current round, from 1; 0 before the first `newRound`. */
  readonly round: number;
  vars(): JsonObject;
  /** Whether a condition holds. A missing key means not yet. */
  holds(condition: Expression, bindings?: JsonObject): boolean;
  /** Throws a WritError if the expression cannot be evaluated, which fails the compound. */
  evaluate(expression: Expression, bindings?: JsonObject): Json;
}

/** One start of one child. */
export interface Turn {
  readonly index: number;
  /** Which turn of that child it is, from 1. */
  readonly turn: number;
  readonly status: StepStatus;
  readonly output: Json;
  readonly error: ErrorData | undefined;
  /** It succeeded, was skipped, or failed with `continueOnError`. */
  readonly met: boolean;
  /** It or a descendant made a write, or may have. */
  readonly wrote: boolean;
  readonly round: number;
  readonly memo: Json | undefined;
}

export interface Start {
  readonly index: number;
  /** Names that the child's expressions can read. */
  readonly bindings?: JsonObject;
  /** Merged into `vars` if this turn succeeds. */
  readonly sets?: JsonObject;
  /** Kept with the turn, for the strategy alone. */
  readonly memo?: Json;
  /** This turn tries the last one again, so the writes that succeeded there are reused. */
  readonly again?: boolean;
}

export interface Decision {
  /** Steps as a file would hold them. They are validated, journaled and appended, and run as actor `agent`. */
  readonly add?: Json;
  /** Begins a round: what the children produced so far moves from `steps` to `previous`. */
  readonly newRound?: boolean;
  readonly start?: readonly Start[];
  /** Ends the compound, cancelling what still runs. With no `output`, the compound's usual one applies. */
  readonly finish?: { readonly output?: Json; readonly error?: ErrorData };
  /** Why, for the record. */
  readonly reason?: string;
}

/** Gives a strategy's functions the type of its options. */
export function defineStrategy<Options>(strategy: Strategy<Options>): Strategy {
  return strategy as unknown as Strategy;
}
