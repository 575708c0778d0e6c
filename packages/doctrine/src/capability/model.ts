import type { Json, JsonObject, Position } from '@writ/kernel';
import type { Inputs } from '../inputs/model.ts';
import type { ApprovalKeys } from '../policy/model.ts';
import type { Selector } from '../selectors.ts';

/** A capability as written, checked for shape, expressions and names. It is plain JSON. */
export interface Capability {
  /** The file's name without its ending. */
  readonly name: string;
  readonly file: string;
  /** `description`, or else the first paragraph of the prose. */
  readonly description?: string;
  /** The Markdown around the block. */
  readonly prose?: string;
  readonly inputs: Inputs;
  /** The top-level `steps` and compound keys, with `outputs` as its `output`. */
  readonly body: Step & { readonly kind: 'steps' };
  readonly gates: Readonly<Record<string, Gate>>;
  readonly lanes?: Lanes;
  readonly topology?: Topology;
  readonly budget?: Budget;
  /** A template. */
  readonly lock?: string;
}

export type Topology = 'single-branch' | 'lanes' | 'coord' | 'lanes-with-coord';
export type Budget = { readonly usd?: number; readonly tokens?: number; readonly durationMs?: number };
/** Each set-up command is its words. */
export type Lanes = { readonly setup?: readonly (readonly string[])[]; readonly copy?: readonly string[] };

export type Gate = {
  /** The words of `run`, or `sh -c` and the text of `script`. Never templated. */
  readonly argv: readonly string[];
  readonly executionTarget?: Selector;
  readonly requires: readonly string[];
  readonly protect: readonly string[];
  readonly severity: 'blocking' | 'warn';
  readonly timeoutMs?: number;
  readonly allowEmpty: boolean;
};

export type Step = StepKeys & StepBody;

/** Strings are templates unless their comment says otherwise. */
export type StepBody =
  | { readonly kind: 'provider'; readonly provider: string; readonly args: readonly Word[]; readonly with: Named }
  | ({ readonly kind: 'run'; readonly argv: readonly Word[] } & ProgramKeys)
  | ({ readonly kind: 'script' /** Literal. */; readonly script: string } & ProgramKeys)
  | { readonly kind: 'set'; readonly values: JsonObject }
  | { readonly kind: 'wait'; readonly duration: string }
  | ({ readonly kind: 'approve'; readonly text: string } & ApprovalKeys)
  | { readonly kind: 'gate' /** A literal name. */; readonly gate: string }
  | {
      readonly kind: 'land';
      readonly land: string;
      readonly gates: readonly string[];
      readonly message?: string;
      readonly onConflict?: { readonly agent: string; readonly attempts?: number };
    }
  | ({ readonly kind: 'agent' } & AgentKeys)
  | { readonly kind: 'steps'; readonly steps: readonly Step[]; readonly output?: Json }
  | { readonly kind: 'uses' /** A literal name or path. */; readonly uses: string; readonly with: Named }
  /** A step too broken to read. Its problem is reported, and its id still counts as declared. */
  | { readonly kind: 'broken' };

export interface ProgramKeys {
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  readonly cwd?: string;
}

export interface AgentKeys {
  readonly agent: string;
  readonly prompt: string;
  /** `edit` if the step has gates and does not say. */
  readonly access: 'read' | 'edit';
  readonly tier?: 'fast' | 'standard' | 'reasoning';
  readonly model?: string;
  readonly persona?: string;
  readonly skills?: readonly string[];
  readonly schema?: JsonObject;
  /** The id of an earlier agent step. */
  readonly session?: string;
  readonly tools?: readonly string[];
  readonly delegate?: readonly string[];
  readonly gates?: readonly string[];
  readonly questions?: boolean;
  readonly attempts?: number;
  readonly requires?: readonly ('edit' | 'mcp' | 'hooks' | 'resume' | 'cost')[];
  readonly fallback?: readonly string[];
  readonly budget?: Budget;
}

/** Expressions are bare here, also where the file wraps them in `${…}`. */
export interface StepKeys {
  readonly position: Position;
  /** Where the value of each written key is. */
  readonly at: Readonly<Record<string, Position>>;
  /** What its own keys read, its children's and handlers' aside. */
  readonly references: readonly Reference[];
  readonly id?: string;
  readonly if?: string;
  readonly needs?: readonly { readonly id: string; readonly position: Position }[];
  readonly join?: 'all' | 'any';
  readonly startWhen?: string;
  readonly dispatch?: 'orchestrated' | 'choreographed' | 'hybrid';
  /** A list, or a template that gives one. */
  readonly for?: Json;
  readonly as?: string;
  readonly key?: string;
  readonly after?: string | readonly string[];
  readonly concurrency?: number;
  readonly expect?: readonly { readonly that: string; readonly message?: string; readonly position: Position }[];
  readonly until?: string;
  readonly everyMs?: number;
  readonly timeoutMs?: number;
  readonly retry?: { readonly attempts: number; readonly delayMs?: number };
  readonly continueOnError?: boolean;
  readonly idempotent?: boolean;
  readonly lane?: string;
  readonly executionTarget?: Selector;
  readonly repo?: { readonly url: string; readonly ref?: string };
  readonly strategy?: { readonly name: string; readonly options: JsonObject };
  readonly completion?: 'all' | 'first' | number;
  readonly counts?: 'succeeded' | 'settled';
  readonly failFast?: boolean;
  readonly rollback?: boolean;
  readonly onFailure?: readonly Step[];
  readonly finally?: readonly Step[];
}

/** One word of `args` or `run`: a template with its quotes removed, and a bare number as it was spelled. */
export interface Word {
  readonly text: string;
  readonly position: Position;
  /** It began with a quote, so it is never a `name=value` pair or a flag. */
  readonly quoted?: boolean;
}

/** The entries of `with`. Only the receiver knows whether `1.10` is a number, so both readings are kept. */
export type Named = Readonly<Record<string, NamedValue>>;

export interface NamedValue {
  readonly value: Json;
  /** The same tree, with each number and boolean as the text that was written. */
  readonly spelled: Json;
  /** Of the name. */
  readonly position: Position;
}

/** A name that an expression reads, as far as it is fixed: `steps.a.output` is `['steps', 'a', 'output']`. */
export interface Reference {
  readonly path: readonly string[];
  /** The key of the step that holds the expression, such as `if` or `args`. */
  readonly key: string;
  /** The whole expression, bare. */
  readonly expression: string;
  readonly position: Position;
}
