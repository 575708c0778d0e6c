import type { Charter } from '@writ/charter';
import type { Capability, Step, StrategyLookup } from '@writ/doctrine';
import type { Work } from '@writ/engine-api';
import { type ErrorData, type Position, toErrorData } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import type { CompiledLeaf } from './leaf.ts';

/** The text of a capability. `file` is how messages name it, and `path` is where it really is, if anywhere. */
export interface Source {
  readonly content: string | Uint8Array;
  readonly file: string;
  readonly path?: string;
}

export interface Compiler extends Pick<Parts, 'providers' | 'strategies' | 'agents'> {
  readonly charter: Charter;
  /** Nobody will see the warnings, so a check that can only warn may be left out. */
  readonly errorsOnly?: boolean | undefined;
  /** Finds the capability that a `uses` step names. Throws `invalid` if there is none. */
  load(name: string, from: Source): Promise<Source>;
}

/** The state of compiling one capability and those that it calls. */
export interface Compilation {
  readonly compiler: Compiler;
  readonly rules: Rules;
  /** The file being compiled. */
  readonly source: Source;
  readonly capability: Pick<Capability, 'name' | 'inputs' | 'gates'>;
  /** The chain of files that led here, and for each whether an `if` stood on the way from it. */
  readonly callers: readonly { readonly key: string; readonly guarded: boolean }[];
  /** The step being compiled may or may not run. */
  readonly guarded: boolean;
  readonly called: Record<string, Plan['called'][string]>;
  readonly parsed: Map<string, Capability | undefined>;
  /** The capability that each `uses` step calls. */
  readonly callees: Map<Step, Capability>;
  /** What each step does that a worker performs. */
  readonly works: Map<Step, Work>;
  /** The text that each called capability was read from. */
  readonly sources: Map<Capability, Source>;
  readonly problems: ErrorData[];
  readonly warnings: ErrorData[];
}

export function report(into: Compilation, position: Position | undefined, message: string, hint?: string): void {
  into.problems.push({ code: 'invalid', message, hint, position });
}

export function warn(into: Compilation, position: Position | undefined, message: string, hint?: string): void {
  into.warnings.push({ code: 'warning', message, hint, position });
}

/** Runs a lookup, and reports its failure at this place in the file. */
export async function attempt<T>(into: Compilation, position: Position | undefined, find: () => Promise<T>) {
  try {
    return await find();
  } catch (error) {
    into.problems.push({ ...toErrorData(error), code: 'invalid', position });
    return undefined;
  }
}

/** Tells the parser which of a strategy's options are expressions. */
export function strategyLookup({ strategies }: Pick<Parts, 'strategies'>): StrategyLookup {
  return (name, given) => {
    const strategy = strategies.get(name);
    if (!strategy) return undefined;
    const options = strategy.options.safeParse(given).data;
    return { expressions: (options && strategy.expressions?.(options)) ?? [], binds: strategy.binds ?? [] };
  };
}

/** A step that one worker performs. */
export type Leaf = Exclude<Step, { kind: 'steps' | 'uses' | 'broken' }>;

/** Undefined once a problem has been reported. */
export type Rule<Kind extends Leaf['kind']> = (
  into: Compilation,
  step: Extract<Leaf, { kind: Kind }>,
) => Promise<CompiledLeaf | undefined>;

export type Rules = { readonly [Kind in Leaf['kind']]: Rule<Kind> };
