import type { Actor } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { Judgement, Request } from '../classify/classify.ts';
import { route } from '../classify/route.ts';
import { knownOf } from '../classify/unknown.ts';
import { actorOf, type Step } from '../model/context.ts';
import type { ActionRecord } from '../model/events.ts';
import type { Place } from '../model/place.ts';
import { type Found, nameOf } from '../registry/operations.ts';
import { checkParams, convertParams } from '../registry/params.ts';
import { learnFromAction } from '../secrets/notice.ts';
import { type Contained, judgeIn } from './contain.ts';
import type { Overlay } from './overlay.ts';

/** An operation that a step, a gate or an agent's tool asks for. */
export interface OperationRequest extends Found {
  /** Rendered, and not yet converted or checked. */
  readonly params: JsonObject;
  readonly place: Place;
  /** Tells one step's several actions apart. It must be the same when the step is resumed. */
  readonly name?: string;
  /** Whether policy takes it for work in a worktree of Writ's own. Default: as `place` says. */
  readonly inWorktree?: boolean | undefined;
  readonly mayChange?: Request['mayChange'];
  /** Set for a call that an agent chose to make. Default: the step's own. */
  readonly actor?: Actor;
  readonly idempotent?: boolean | undefined;
  /** Performs it even if a success is on record. Only for what is safe to repeat. */
  readonly fresh?: boolean | undefined;
  /** If it is stopped, it has simply failed. */
  readonly disposable?: boolean;
  /** Wraps all that follows a verdict other than `deny`, the pin and the approval included. */
  readonly around?: ((judgement: Judgement, proceed: () => Promise<Json>) => Promise<Json>) | undefined;
  /** In a plan: the files that its steps would have written. Writes go there, and not to the disk. */
  readonly overlay?: Overlay | undefined;
  /** Puts what a write has left in its place where a later owner will find it, before its success is recorded. */
  readonly keep?: (() => Promise<void>) | undefined;
}

/** A request with its parameters checked and completed, and with policy's verdict. */
export interface Resolved extends OperationRequest {
  readonly step: Step;
  /** Its step's path without attempts, and its name. */
  readonly key: string;
  readonly judgement: Contained;
  readonly record: ActionRecord;
}

export const actionKey = ({ node }: Step, name: string | undefined): string =>
  name ? `${node.key}#${name}` : node.key;

export async function resolveOperation(step: Step, given: OperationRequest): Promise<Resolved> {
  const { run } = step;
  const request = await routed(step, given);
  const { provider, operation, place, actor = actorOf(step) } = request;
  learnFromAction(run, request, 'params', convertParams(operation, request.params));
  const checked = checkParams(request, request.params);
  const params = (await provider.complete?.(checked, run.credentials.host(provider))) ?? checked;
  const asked = { provider, operation, params, actor, directory: place.directory, mayChange: request.mayChange };
  const judgement = await judgeIn(run, asked, request.inWorktree ?? place.tree.kind !== 'checkout');
  const record = { ...recordOf(asked, judgement), surface: place.surface === 'primary' ? undefined : place.surface };
  return { ...request, step, params, key: actionKey(step, request.name), judgement, record };
}

/** The request to the provider that will serve it. */
export async function routed<Asked extends Found & { params: JsonObject }>(
  { run }: Step,
  asked: Asked,
): Promise<Asked> {
  return asked.provider.router ? route(run.classifier, { ...asked, params: checkParams(asked, asked.params) }) : asked;
}

/** What the journal says of a judged operation. */
export function recordOf(request: Request, judgement: Judgement): ActionRecord {
  const { action, effect, resource, resources, decision: verdict } = judgement;
  const { operation, actor } = request;
  const { transport } = operation;
  const params = knownOf(request.params);
  return { operation: nameOf(request), action, transport, effect, resource, resources, params, actor, verdict };
}
