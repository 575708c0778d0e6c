import type { JsonObject } from '@writ/kernel';
import type * as z from 'zod';
import type { Classified, Effect } from './classified.ts';
import type { OperationContext } from './context.ts';
import type { Transport } from './invocation.ts';
import type { Undo } from './undo.ts';

/** One row of a provider's table. */
export interface Operation<Params = JsonObject, Output = unknown, T extends Transport = Transport> {
  /** Its words, such as `issue create`. */
  readonly name: string;
  readonly summary: string;
  /** A strict object, whose field descriptions are the help text. With `catchall`, it takes any other name too. */
  readonly params: z.ZodType<Params>;
  /** The parameters that can be given in order. A list in the last place takes all the remaining words. */
  readonly positionals?: readonly string[];
  /** The same on any transport. It documents the output and does not filter it. */
  readonly output: z.ZodType;
  /** `output` as JSON Schema, for a large catalogue that has one at hand. Default: it is converted. */
  outputSchema?(): JsonObject;
  /** The parameters that are masked like secrets, as dotted paths such as `config.secret`. `*` is any key or item. */
  readonly secretParams?: readonly string[];
  /** The same for the output. Later steps get the real values. */
  readonly secretOutput?: readonly string[];
  readonly effect: Effect;
  readonly transport: T;
  /** One line on why this transport. */
  readonly why: string;
  /** The program that it needs installed. */
  readonly program?: string;
  /** An escape hatch: a raw request or a program. */
  readonly raw?: boolean;
  /** If it runs a command line: the parameters that hold its words, its input and its variables. Values there become text. */
  readonly commandLine?: { readonly words: string; readonly input?: string; readonly variables?: string };
  /** What it touches, for a policy rule's `resource`. */
  resource?(params: Params): string | undefined;
  /**
   * What policy must know beyond the row. Before a run it is also asked with only the parameters known by then,
   * and may throw if those are too few.
   */
  reach?(params: Params): Reach | Promise<Reach>;
  /** What to do when a write's outcome is unknown. Without it the step is in doubt. */
  readonly recovery?: 'idempotent' | Probe<Params, Output, T>;
  /** How `writ undo` and `rollback` reverse it. Without it the write stays, and a plan says so. */
  readonly undo?: Undo<NoInfer<Params>, Output, T>;
  /** What `perform` would change, found with reads alone. */
  preview?(params: Params, context: OperationContext<T>): Promise<Preview<Output>>;
  /** `preview` comes first in every run, and if it finds nothing to change, its `output` is the result. */
  readonly ensures?: boolean;
  /** What else a person who must approve it should see, as lines under headings. It is found with reads alone. */
  details?(params: Params, context: OperationContext<T>): Promise<Record<string, readonly string[]>>;
  /** What the parameters stand for now, such as the commit behind a branch. An approval holds while it is the same. */
  pin?(params: Params, context: OperationContext<T>): Promise<JsonObject>;
  perform(params: Params, context: OperationContext<T>): Promise<Output>;
}

/** Asks the platform whether a write landed, through a consistent read and never a search index. */
export interface Probe<Params = JsonObject, Output = unknown, T extends Transport = Transport> {
  /** Facts from just before the write, journaled with its intent. Asked again for a repeat, it finds them in `before`. */
  before?(params: Params, context: OperationContext<T>): Promise<JsonObject>;
  /** `landed` carries the output that `perform` would have given. */
  find(params: Params, context: OperationContext<T>): Promise<Finding<Output>>;
  /** A second copy cannot take effect, so `absent` permits a repeat at once. */
  readonly rejectsDuplicates?: boolean;
  /** How long a write that has left may take to show. Default: 10 seconds. */
  readonly settleMs?: number;
}

export type Finding<Output = unknown> =
  | { readonly state: 'landed'; readonly output: Output }
  | { readonly state: 'absent' }
  | { readonly state: 'unclear'; readonly reason: string };

export interface Preview<Output = unknown> {
  readonly changes: readonly Change[];
  /** The result of the operation, if there is nothing to change. */
  readonly output?: Output;
}

/** One thing as text before and after. Null means that it does not exist. */
export type Change = { readonly subject: string; readonly before: string | null; readonly after: string | null };

export interface Reach {
  /** What it really does, where that is more or other than its row says. */
  readonly actions?: readonly Classified[];
  /** The command line that it starts. The provider that claims the program classifies it. */
  readonly argv?: readonly string[];
  /** The names of the variables that it sets for that program. */
  readonly variables?: readonly string[];
  /** Their values, the program's standard input, and its folder relative to the step's directory. */
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string | undefined;
  readonly cwd?: string | undefined;
  /** The request that it sends. The provider that claims the origin classifies it. */
  readonly request?: RawRequest;
  /** The paths that it uses, relative to the step's directory. */
  readonly paths?: { readonly read?: readonly string[]; readonly write?: readonly string[] };
}

export type RawRequest = { readonly method: string; readonly url: string; readonly body?: unknown };

/** An operation as it is written. A schema given as a function is built on first use, which keeps start-up short. */
interface OperationRow<Params, Output, T extends Transport, Schema>
  extends Omit<Operation<Params, Output, T>, 'params' | 'output'> {
  readonly params: z.ZodType<Params> | (() => z.ZodType<Params>);
  readonly output: Schema & NoInfer<Describes<ShapeOf<Schema>, Output>>;
}

type OutputSchema = z.ZodType | (() => z.ZodType);
type ShapeOf<Schema> = z.output<Schema extends () => infer Built ? Built : Schema>;

/**
 * Stricter checks at compile time, which a plugin turns on with
 * `declare module '@writ/engine-api' { interface TypeChecks { output: true } }`.
 * With `output`, what `perform` returns must fit the operation's `output` schema.
 */
// biome-ignore lint/suspicious/noEmptyInterface: plugins add to it
export interface TypeChecks {}

/** Untyped JSON, such as a platform's reply that is passed on, cannot be checked. */
type Describes<Shape, Output> = TypeChecks extends { output: true }
  ? JsonObject extends Output
    ? unknown
    : [Exclude<Output, undefined>] extends [Frozen<Shape>]
      ? unknown
      : { 'perform must return': Shape }
  : unknown;

/** Read-only throughout, and without the index signature of a loose object, which no interface would fit. */
type Frozen<T> = T extends readonly (infer Item)[]
  ? readonly Frozen<Item>[]
  : T extends object
    ? { readonly [K in keyof T as unknown extends T[K] ? (string extends K ? never : K) : K]: Frozen<T[K]> }
    : T;

/** Gives an operation's functions the types of its parameters and transport. */
export function defineOperation<Params, Output, T extends Transport, Schema extends OutputSchema = OutputSchema>(
  row: OperationRow<Params, Output, T, Schema>,
): Operation {
  let { params } = row;
  let output: OutputSchema = row.output;
  const operation: Operation<Params, Output, T> = {
    ...row,
    get params() {
      if (typeof params === 'function') params = params();
      return params;
    },
    get output() {
      if (typeof output === 'function') output = output();
      return output;
    },
  };
  return operation as unknown as Operation;
}

/** Recognizes a platform's secrets by their shape, whichever step they pass through. */
export interface SecretFinder {
  /** Called with every text and every map that a run records, so it must turn most of them down quickly. */
  find(value: string | JsonObject): readonly FoundSecret[];
  /** Text that comes before a secret in a program's output. From there on, the log waits until the program has ended. */
  readonly opening?: RegExp;
}

export interface FoundSecret {
  /** Shown in its place. */
  readonly name: string;
  readonly value: string;
  /** The keys that lead to it, such as `['stringData', 'password']`. A short or common value is masked only there. */
  readonly path?: readonly string[];
  /** In a text, what stands directly before it, such as `password:   "`. */
  readonly lead?: string;
}
