import type { Charter, Person } from '@writ/charter';
import { namesInTemplate } from '@writ/doctrine';
import type { Actor, Template, Work } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { WritError } from '@writ/kernel';
import type { Action, Classifier } from './action.ts';
import type { Credentials } from './credentials.ts';
import type { Event, EventOf, Wait } from './events.ts';
import type { Parts } from './parts.ts';
import { rendered } from './state/scope.ts';
import type { Node, RunState } from './state/state.ts';
import { lineage } from './state/state.ts';

/** What a worker may put in the journal. The events of actions are the lifecycle's, and all others the driver's. */
export type WorkerEvent = EventOf<'run.noted' | 'step.noted' | 'step.log' | 'step.spawned'>;

/** The part of a run that a worker gets. */
export interface RunContext {
  readonly id: string;
  readonly parts: Parts;
  readonly state: RunState;
  /** The pinned charter. */
  readonly charter: Charter;
  readonly credentials: Credentials;
  readonly classifier: Classifier;
  /** In a simulation, the people who approve whatever they may. */
  readonly approving?: readonly Person[] | undefined;
  /** The only way to act. Returns the action's output, or throws a WritError or `Waiting`. */
  govern(action: Action): Promise<Json>;
  /** Applies the event to the state now, and stores it with the next batch. */
  record(event: WorkerEvent): void;
  /** Waits until all that was recorded is stored. */
  flush(options?: { sync?: boolean }): Promise<void>;
}

/** A run as its owner sees it. The owner is the one process that may write its journal. */
export interface Run extends RunContext {
  /** The pinned policy and, after a resume, today's. The stricter verdict holds. */
  readonly policies: readonly Charter['policy'][];
  /** The person who has said yes to whatever policy asks. */
  readonly yesBy?: string | undefined;
  /** Brings `yesBy` up to date, where that person may have left. */
  readonly checkYes?: (() => Promise<void>) | undefined;
  /** Since when every earlier owner is known to be dead. Undefined if one may still be alive. */
  readonly soleOwnerSince: number | undefined;
  record(event: Event): void;
}

/** What a worker is handed. After a crash or a wait it is called again, and finds what it recorded in the state. */
export interface Step {
  readonly run: RunContext;
  readonly node: Node;
  /** The step is cancelled or the run is interrupted. Its reason has the code `cancelled`. */
  readonly cancel: AbortSignal;
  /** The step's own time limit has passed. Its reason has the code `timeout`. */
  readonly deadline: AbortSignal;
}

/** Returns the step's output, or throws a WritError or `Waiting`. */
export type Worker<W extends Work = Work> = (work: W, step: Step) => Json | Promise<Json>;
export type Workers = { readonly [Type in Work['type']]: Worker<WorkOf<Type>> };
export type WorkOf<Type extends Work['type']> = Extract<Work, { type: Type }>;

/** Thrown by a worker that cannot go on until somebody answers, or until a time. */
export class Waiting extends Error {
  readonly wait: Wait;

  constructor(wait: Wait) {
    super(wait.message);
    this.wait = wait;
  }
}

/** Fills a template with the values that this step can see. */
export function renderFor({ run, node }: Pick<Step, 'run' | 'node'>, template: Template): Json {
  // Proposed steps cannot name a secret, and this keeps them from having a capability name one for them.
  if (namesInTemplate(template).some(([name]) => name === 'secrets') && isProposed(node)) {
    throw new WritError('denied', 'a capability that a proposed step calls cannot read secrets');
  }
  return rendered(template, { state: run.state, node, bindings: secretsFor(run, template) });
}

/** The binding of `secrets`, if the template reads any. */
export function secretsFor(run: RunContext, template: Template): JsonObject | undefined {
  const paths = namesInTemplate(template).filter(([name]) => name === 'secrets');
  if (paths.length === 0) return undefined;
  const names = paths.flatMap(([, name]) => name ?? Object.keys(run.charter.secrets));
  return { secrets: Object.fromEntries(names.map((name) => [name, run.credentials.secret(name)])) };
}

export function actorOf({ run, node }: Pick<Step, 'run' | 'node'>): Actor {
  return isProposed(node) ? 'agent' : run.state.start.actor;
}

const isProposed = (node: Node) => lineage(node).some(({ item }) => item.actor === 'agent');
