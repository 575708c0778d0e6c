import type { Actor } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { actorOf, type Step } from '../drive/run.ts';
import type { ActionRecord } from '../journal/events.ts';
import type { Place } from '../placement/target.ts';
import { checkParams, convertParams } from '../providers/params.ts';
import { type Found, findOperation, nameOf } from '../providers/registry.ts';
import { learnFromAction } from '../secrets/notice.ts';
import { type Judgement, judgeAction, type Question } from './judge.ts';

export interface ActionRequest {
  readonly provider: string;
  readonly operation: string;
  /** Rendered, and not yet converted or checked. */
  readonly params: JsonObject;
  readonly place: Place;
  /** Tells one step's several actions apart. It must be the same when the step is resumed. */
  readonly name?: string;
  /** Default: the step's own. */
  readonly actor?: Actor;
  readonly idempotent?: boolean | undefined;
  /** Performs it even if a success is on record. Only for what is safe to repeat. */
  readonly fresh?: boolean | undefined;
  /** Wraps all that follows a verdict other than `deny`, the pin and the approval included. */
  readonly around?: ((judgement: Judgement, proceed: () => Promise<Json>) => Promise<Json>) | undefined;
  /** Puts what a write has left in its place where a later owner will find it, before its success is recorded. */
  readonly keep?: (() => Promise<void>) | undefined;
}

/** An action that is resolved and judged. */
export interface Action extends Found {
  readonly step: Step;
  readonly request: ActionRequest;
  readonly params: JsonObject;
  /** Its step's path without attempts, and its name. */
  readonly key: string;
  readonly judgement: Judgement;
  readonly record: ActionRecord;
}

export const keyOf = ({ node }: Step, { name }: Pick<ActionRequest, 'name'>): string =>
  name ? `${node.key}#${name}` : node.key;

export async function resolveAction(step: Step, request: ActionRequest): Promise<Action> {
  const { run } = step;
  const found = await findOperation(run.parts.providers, request.provider, [request.operation]);
  learnFromAction(run, found, 'params', convertParams(found.operation, request.params));
  const checked = checkParams(found, request.params);
  const params = (await found.provider.complete?.(checked, run.credentials.host(found.provider))) ?? checked;
  const actor = request.actor ?? actorOf(step);
  const question = { ...found, params, actor, directory: request.place.directory };
  const judgement = await judgeAction(run, question);
  const record = {
    ...recordOf(question, judgement),
    surface: request.place.surface === 'primary' ? undefined : request.place.surface,
  };
  return { ...found, step, request, params, key: keyOf(step, request), judgement, record };
}

/** What the journal says of a judged action. */
export function recordOf(question: Question, judgement: Judgement): ActionRecord {
  const { action, effect, resource, resources, decision: verdict } = judgement;
  const { operation, params, actor } = question;
  const { transport } = operation;
  return { operation: nameOf(question), action, transport, effect, resource, resources, params, actor, verdict };
}
