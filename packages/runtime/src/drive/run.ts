import type { Charter } from '@writ/charter';
import { namesInTemplate } from '@writ/doctrine';
import type { Actor, Template } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import type { Event, Wait } from '../journal/events.ts';
import type { Credentials } from '../lifecycle/credentials.ts';
import type { Parts } from '../parts.ts';
import { rendered } from '../schedule/scope.ts';
import { lineage, type Node, type RunState } from '../schedule/state.ts';

/** A run in the hands of its owner. */
export interface Run {
  readonly id: string;
  readonly parts: Parts;
  readonly state: RunState;
  /** The pinned charter. */
  readonly charter: Charter;
  /** The pinned policy and, after a resume, today's. The stricter verdict holds. */
  readonly policies: readonly Charter['policy'][];
  readonly credentials: Credentials;
  /** The person who has said yes to whatever policy asks. */
  readonly yesBy?: string | undefined;
  /** Since when every earlier owner is known to be dead. Undefined if one may still be alive. */
  readonly soleOwnerSince: number | undefined;
  /** Folds the event now, and journals it with the next batch. */
  record(event: Event): void;
  /** Waits until all that was recorded is stored. */
  flush(options?: { sync?: boolean }): Promise<void>;
}

/** What a worker is handed. After a crash or a wait it is called again, and finds what it recorded in the state. */
export interface Step {
  readonly run: Run;
  readonly node: Node;
  /** The step is cancelled or the run is interrupted. Its reason has the code `cancelled`. */
  readonly cancel: AbortSignal;
  /** The step's own time limit has passed. Its reason has the code `timeout`. */
  readonly deadline: AbortSignal;
}

/** Thrown by a worker that cannot go on until somebody answers, or until a time. */
export class Waiting extends Error {
  readonly wait: Wait;

  constructor(wait: Wait) {
    super(wait.message);
    this.wait = wait;
  }
}

/** Fills a template where the step stands. */
export function renderFor({ run, node }: Pick<Step, 'run' | 'node'>, template: Template): Json {
  // Proposed steps cannot name a secret, and this keeps them from having a capability name one for them.
  if (namesInTemplate(template).some(([name]) => name === 'secrets') && isProposed(node)) {
    throw new WritError('denied', 'a capability that a proposed step calls cannot read secrets');
  }
  return rendered(template, { state: run.state, node, bindings: secretsFor(run, template) });
}

/** The binding of `secrets`, if the template reads any. */
export function secretsFor(run: Pick<Run, 'charter' | 'credentials'>, template: Template): JsonObject | undefined {
  const paths = namesInTemplate(template).filter(([name]) => name === 'secrets');
  if (paths.length === 0) return undefined;
  const names = paths.flatMap(([, name]) => name ?? Object.keys(run.charter.secrets));
  return { secrets: Object.fromEntries(names.map((name) => [name, run.credentials.secret(name)])) };
}

export function actorOf({ run, node }: Pick<Step, 'run' | 'node'>): Actor {
  return isProposed(node) ? 'agent' : run.state.start.actor;
}

const isProposed = (node: Node) => lineage(node).some(({ item }) => item.actor === 'agent');
