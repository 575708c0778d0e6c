import { stricter } from '@writ/charter';
import type { Actor, Operation, OperationWork } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { hasCode, type Json, toErrorData } from '@writ/kernel';
import { completeAhead, requestAhead } from '../../classify/ahead.ts';
import type { Judgement } from '../../classify/classify.ts';
import { knownOf, type Params, UNKNOWN, unknownIn } from '../../classify/unknown.ts';
import { denial } from '../../classify/verdict.ts';
import { describeAction } from '../../model/action.ts';
import { actorOf, type RunContext, type Step } from '../../model/context.ts';
import type { Place } from '../../model/place.ts';
import { knownLater } from '../../model/state/later.ts';
import { actionOf, previewOf } from '../../operations/act.ts';
import { judgeIn } from '../../operations/contain.ts';
import type { Overlay } from '../../operations/overlay.ts';
import { resolveOperation } from '../../operations/resolve.ts';
import { checkout, materialize, readDir, writeTarget } from '../../placement/place.ts';
import { judgeClone } from '../../placement/remote.ts';
import { isInWorktree, targetOf, treeKey } from '../../placement/target.ts';
import { type Found, operationOf } from '../../registry/operations.ts';
import type { PlanFinding, Planner } from '../kind.ts';
import { isTriable, isUntried, noteUntried, tryOut } from '../trial.ts';
import { renderParam, requestOf } from './params.ts';
import { operate } from './work.ts';

const UNTRIED = 'a trial runs a program only in the sandbox, and only if Writ finds no write to a platform in it';

/** Performs a read, and only previews a write. */
export async function planOperation(work: OperationWork, step: Step, planner: Planner): Promise<Json> {
  const finding = () => planner.findings.get(step.node);
  const note = (changes: PlanFinding) => planner.findings.set(step.node, { ...finding(), ...changes });
  try {
    return await rehearse(work, step, planner, note);
  } catch (error) {
    // What is missing now may be what an earlier write would make.
    const isFinal = hasCode(error, 'denied', 'invalid', 'known_later', 'credential_missing', 'secret_missing');
    if (isFinal || !planner.hasWrites || finding()?.state === 'tried') throw error;
    note({ state: finding()?.state === 'planned' ? 'planned' : 'later', error: toErrorData(error) });
    throw knownLater();
  } finally {
    const { effect = 'read', state } = finding() ?? {};
    planner.hasWrites ||= effect !== 'read' && state !== 'unchanged';
  }
}

async function rehearse(
  work: OperationWork,
  step: Step,
  planner: Planner,
  note: (finding: PlanFinding) => void,
): Promise<Json> {
  const found = await operationOf(step.run, work);
  const given: Record<string, Params[string]> = {};
  for (const name of Object.keys(work.params))
    given[name] = await orUnknown(() => renderParam(work, found, name, step));
  const { local } = TRANSPORTS[found.operation.transport];
  const place =
    unknownIn(given).length > 0
      ? UNKNOWN
      : await orUnknown(() => (local ? planningDir(step, planner, found) : checkout(step.run)));
  if (place === UNKNOWN) {
    if (local && found.operation.effect !== 'read') await orUnknown(() => noteUntried(step, planner));
    note(await judgePartly(step.run, found, given, actorOf(step), isInWorktree(step)));
    throw knownLater();
  }

  const resolved = await resolveOperation(step, {
    ...requestOf(work, found, step),
    place,
    inWorktree: isInWorktree(step),
    overlay: found.operation.transport === 'file' ? overlayOf(step, planner) : undefined,
    mayChange: planner.hasWrites,
  });
  const { judgement, operation, params } = resolved;
  const isRead = judgement.effect === 'read' && judgement.decision === 'allow';
  note({
    state: isRead ? 'read' : 'planned',
    ...verdictOf(judgement),
    ...warningOf(judgement),
    params,
    ...howOf(operation, judgement),
  });
  if (judgement.decision === 'deny') throw denial(describeAction(judgement), judgement);
  // What it waits for may be a write that the plan has not made.
  if (isRead && judgement.waits) {
    note({ state: 'later' });
    throw knownLater();
  }
  if (isRead) return step.run.govern(actionOf(resolved));

  if (local && isTriable(step, planner)) {
    if (judgement.contained && judgement.decision === 'allow') return tryOut(step, planner, () => operate(work, step));
    // A push changes no file.
    if (operation.raw || !judgement.history?.publishes.length) noteUntried(step, planner);
    if (operation.raw && judgement.decision === 'allow') note({ state: 'planned', untried: UNTRIED });
  }

  const preview = await previewOf(resolved);
  const isUnchanged = preview?.changes.length === 0;
  note({ state: isUnchanged ? 'unchanged' : 'planned', changes: preview?.changes });
  if (isUnchanged && preview.output !== undefined) return preview.output as Json;
  if (resolved.overlay && preview) await actionOf(resolved).perform({});
  throw knownLater();
}

/** Where a plan reads. It makes a worktree only for a trial, or to see the files of another repository. */
async function planningDir(step: Step, planner: Planner, { operation }: Found): Promise<Place> {
  if (isUntried(step, planner)) throw knownLater();
  if (isTriable(step, planner)) return writeTarget(step);
  const place = await orUnknown(() => readDir(step));
  if (place !== UNKNOWN) return place;
  if (operation.transport !== 'file' || !step.run.parts.throwaway) throw knownLater();
  const primary = targetOf(step, 'primary');
  if (!primary.repo || judgeClone(step.run, primary.repo.url, actorOf(step)).verdict.decision !== 'allow')
    throw knownLater();
  return materialize(step, primary);
}

/** A lane begins with what primary would hold by then. */
function overlayOf(step: Step, { overlays }: Planner): Overlay {
  const key = treeKey(targetOf(step));
  const overlay = overlays.get(key) ?? new Map(overlays.get(treeKey(targetOf(step, 'primary'))));
  overlays.set(key, overlay);
  return overlay;
}

async function orUnknown<T>(find: () => T | Promise<T>): Promise<T | typeof UNKNOWN> {
  try {
    return await find();
  } catch (error) {
    if (hasCode(error, 'known_later')) return UNKNOWN;
    throw error;
  }
}

/** What can be said of an operation while some of its parameters, or its place, are unknown. */
export async function judgePartly(
  run: RunContext,
  found: Found,
  given: Params,
  actor: Actor,
  inWorktree = false,
): Promise<PlanFinding> {
  const asked = requestAhead(found, given, actor, run.charter.project);
  // The step may never run, so a platform that cannot be asked now is no fault of the plan's.
  const request = await completeAhead(run.classifier, asked).catch(() => asked);
  const judgement = await judgeIn(run, { ...request, partial: true }, inWorktree);
  return {
    state: 'later',
    ...verdictOf(judgement),
    ...warningOf(judgement),
    params: knownOf(request.params),
    ...howOf(found.operation, judgement),
    knownLater: unknownIn(request.params),
  };
}

/** A step that may come to ask, or to be denied, is never shown as plainly allowed. */
function warningOf({ decision, atWorst }: Judgement): Partial<PlanFinding> {
  if (!atWorst || stricter({ decision, reason: '' }, atWorst).decision === decision) return {};
  const mayBe = atWorst.decision === 'deny' ? 'deny' : 'ask';
  return {
    mayBe,
    reason: `it may ${mayBe === 'ask' ? 'ask' : 'be denied'}: ${atWorst.reason}`,
    ...(mayBe === 'ask' && { verdict: mayBe }),
  };
}

const howOf = ({ transport, raw, undo }: Operation, { effect }: Judgement) => ({
  transport,
  raw,
  ...(effect !== 'read' && { undo: undo?.summary ?? null }),
});

function verdictOf({ action, effect, decision, reason, resource }: Judgement) {
  return { action, effect, verdict: decision, reason, resource };
}
