import type { Effect, RunStatus, StepStatus } from '@writ/engine-api';
import type { ErrorData, Json, JsonObject } from '@writ/kernel';

/** What a step asks of the world, once its values are filled in and policy has let it. */
export interface SimulatedCall {
  /** The step's path. */
  readonly step: string;
  /** Such as `github issue view` or `command run`; or else `agent`, `gate`, `land`, `approve` or `wait`. */
  readonly operation: string;
  /** What policy judged an operation to be, such as `git push`. */
  readonly action?: string | undefined;
  readonly resource?: string | undefined;
  /** A `land` and an agent that edits are writes. An approval and a pause have no effect. */
  readonly effect?: Effect | undefined;
  readonly params: JsonObject;
}

/** What comes back. A program, a gate, a land and an agent have usual outputs, to which `output` is added. */
export interface SimulatedResult {
  readonly output?: Json | undefined;
  readonly error?: Pick<ErrorData, 'code' | 'message' | 'status'> | undefined;
  /** How long it takes on the simulation's clock. */
  readonly takesMs?: number | undefined;
}

/** Answers in the world's place. With no answer an approval waits, a pause passes, and anything else succeeds. */
export type StandIn = (call: SimulatedCall) => SimulatedResult | undefined;

export interface Simulation {
  readonly status: RunStatus;
  readonly outputs: Json;
  readonly error: ErrorData | null;
  readonly waiting: readonly { readonly step: string; readonly message: string }[];
  /** Flat, in plan order. */
  readonly steps: readonly {
    readonly path: string;
    readonly status: StepStatus;
    readonly output: Json;
    readonly error: ErrorData | null;
  }[];
  /** In plan order, so that it does not depend on which of two concurrent steps came first. */
  readonly calls: readonly SimulatedCall[];
}
