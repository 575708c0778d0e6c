import type { OperationWork } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import type { Json } from '@writ/kernel';
import { type Params, UNKNOWN, unknownIn } from '../../classify/unknown.ts';
import { mustBeExact } from '../../model/ahead.ts';
import { actorOf, type Step } from '../../model/context.ts';
import { approvalOf, pinOf } from '../../operations/act.ts';
import { type Resolved, resolveOperation } from '../../operations/resolve.ts';
import { checkout, readDir } from '../../placement/place.ts';
import { isInWorktree } from '../../placement/target.ts';
import { type Found, nameOf, operationOf } from '../../registry/operations.ts';
import { learnFromAction } from '../../secrets/notice.ts';
import type { Foreseen, Outlook } from '../kind.ts';
import { renderParam, requestOf } from './params.ts';
import { judgePartly } from './plan.ts';

/** What a step's operation would write or ask about, as far as the run's values tell by now. */
export async function operationAhead(
  work: OperationWork,
  step: Step,
  { knows, tree }: Outlook,
  inWorktree = isInWorktree(step),
): Promise<Foreseen | undefined> {
  const found = await operationOf(step.run, work);
  const { provider, operation } = found;
  const { local, takesPaths } = TRANSPORTS[operation.transport];
  const value = (name: string) => (knows(work.params[name] ?? null) ? renderParam(work, found, name, step) : UNKNOWN);
  const given: Params = Object.fromEntries(Object.keys(work.params).map((name) => [name, value(name)]));
  // A clone that is not there yet has no directory to ask.
  const place = local ? await readDir(step).catch(() => undefined) : checkout(step.run);
  const write =
    place && unknownIn(given).length === 0
      ? await inFull(
          await resolveOperation(step, {
            ...requestOf(work, found, step),
            place,
            inWorktree,
            mayChange: tree.willChange,
          }),
          tree,
        )
      : await inPart(step, found, given, inWorktree);
  if (write.effect === 'read' && write.verdict === 'allow') return undefined;
  tree.willChange ||= local && (operation.raw === true || takesPaths || provider.history !== undefined);
  return { ...write, undo: operation.undo?.summary };
}

async function inFull(resolved: Resolved, tree: Outlook['tree']): Promise<Foreseen> {
  const { operation, action, effect, resource, params } = resolved.record;
  const verdict = resolved.judgement.atWorst?.decision === 'ask' ? 'ask' : resolved.record.verdict;
  const write = { operation, action, effect, resource, verdict, params, knownLater: [], raw: resolved.operation.raw };
  if (verdict === 'deny' || (effect === 'read' && verdict === 'allow')) return { ...write, covered: false };
  const isExact = mustBeExact(write);
  const pins = verdict === 'ask' && (isExact || !tree.willChange);
  // What it names may not exist until an earlier step has made it.
  const pinned = pins ? await pinOf(resolved).catch(() => undefined) : undefined;
  const { endpoint, files } = (await approvalOf(resolved, pinned)).boundTo as { endpoint?: string; files?: Json };
  return { ...write, endpoint, pinned, files, covered: !isExact || !resolved.operation.pin || pinned !== undefined };
}

async function inPart(step: Step, found: Found, given: Params, inWorktree: boolean): Promise<Foreseen> {
  const { run } = step;
  const finding = await judgePartly(run, found, given, actorOf(step), inWorktree);
  const {
    action = nameOf(found),
    effect = 'write',
    verdict = 'ask',
    params = {},
    knownLater = [],
    resource,
    raw,
  } = finding;
  const write = { operation: nameOf(found), action, effect, resource, verdict, params, knownLater, raw };
  learnFromAction(run, found, 'params', params);
  const isTold = knownLater.length === 0 || (resource !== undefined && !mustBeExact(write));
  const provider = run.parts.providers.get(action.split(' ')[0] ?? '') ?? found.provider;
  const via = found.provider.router ? provider : found.provider;
  if (!isTold || verdict === 'deny' || via.router || via.connectBy?.some((name) => knownLater.includes(name)))
    return { ...write, covered: false };
  const row = via.operations.find(({ name }) => name === found.operation.name) ?? found.operation;
  const connection = await run.credentials.connect(via, params);
  return { ...write, endpoint: connection[TRANSPORTS[row.transport].endpoint]?.url, covered: true };
}
