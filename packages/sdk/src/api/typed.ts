import type { Json, JsonObject } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import type { Envelope } from './replies.ts';
import type { DriveOptions, RunRequest } from './requests.ts';

/** A project's capabilities, each as `{inputs, outputs}`. What `writ types` prints fills it in. */
// biome-ignore lint/suspicious/noEmptyInterface: generated declarations add to it
export interface Capabilities {}

/** A project's operations, each as `{with, output}`. What `writ types` prints fills it in. */
// biome-ignore lint/suspicious/noEmptyInterface: generated declarations add to it
export interface Operations {}

/** `Writ.run`. It is typed by name once a project's declarations are part of the program. */
export type Run = [keyof Capabilities | keyof Operations] extends [never] ? UntypedRun : TypedRun;

type UntypedRun = { run(request: RunRequest, options?: DriveOptions): Promise<Envelope<RunView>> }['run'];

type TypedRun = <Capability extends string = string, Operation extends string = string, Detach extends boolean = false>(
  request: Omit<RunRequest, 'inputs' | 'inputsFile'> &
    (OfCapability<Capability> | OfOperation<Operation> | OfText<Capability>),
  options?: Omit<DriveOptions, 'detach'> & { readonly detach?: Detach },
) => Promise<Reply<Part<Capabilities, Capability, 'outputs', Part<Operations, Operation, 'output', Json>>, Detach>>;

type Part<Table, Name, Key extends string, Otherwise> = Name extends keyof Table
  ? Table[Name] extends Record<Key, infer Value>
    ? Value
    : Otherwise
  : Otherwise;

type InputsFile = NonNullable<RunRequest['inputsFile']>;

/** Left out beside a capability's name, where its free `inputs` would hide a misspelled one. */
type OfText<Capability> = string extends Capability
  ? Pick<Extract<RunRequest, { text: unknown }>, 'text' | 'file' | 'inputs' | 'inputsFile'>
  : never;

type OfCapability<Name extends string> = {
  readonly capability: Checked<Name, keyof Capabilities, Path>;
} & NoInfer<Given<'inputs', Part<Capabilities, Name, 'inputs', JsonObject>, 'inputsFile', InputsFile>>;

/** An operation's words may go on in `args`, and its arguments may follow them in `operation`. */
type OfOperation<Name extends string> = {
  readonly operation: Checked<Name, keyof Operations, `${keyof Operations} ${string}` | Starts<keyof Operations>>;
} & NoInfer<Given<'with', Part<Operations, Name, 'with', JsonObject>, 'args', readonly string[]>>;

type Path = `${string}.${'md' | 'yaml' | 'yml' | 'json'}` | `${string}/${string}`;
type Starts<Name> = Name extends `${infer First} ${infer Rest}` ? First | `${First} ${Starts<Rest>}` : never;

/** A name that is known only at run time is not checked. */
type Checked<Name extends string, Known, Other> = string extends Name
  ? Name
  : Name extends Known | Other
    ? Name
    : Known;

/** All that is required, unless some of it may come another way. */
type Given<Key extends string, Values, Way extends string, More> =
  | ((Record<never, never> extends Values ? { readonly [K in Key]?: Values } : { readonly [K in Key]: Values }) & {
      readonly [K in Way]?: More;
    })
  | ({ readonly [K in Key]?: Partial<Values> } & { readonly [K in Way]: More });

/** A run has its outputs once it has succeeded, which a detached one has not. */
type Reply<Outputs, Detach> =
  | (Omit<Extract<Envelope<RunView>, { ok: true }>, 'data'> & {
      readonly data: Omit<RunView, 'outputs'> & { readonly outputs: Detach extends true ? Outputs | null : Outputs };
    })
  | Extract<Envelope<RunView>, { ok: false }>;
