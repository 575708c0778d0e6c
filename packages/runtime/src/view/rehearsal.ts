import { stricter } from '@writ/charter';
import { render } from '@writ/doctrine';
import type { AgentWork, Journal, Operation, OperationWork } from '@writ/engine-api';
import { type ErrorData, hasCode, type Json, type JsonObject, toErrorData } from '@writ/kernel';
import { plannedAgent } from '../agents/forecast.ts';
import { withoutLocks } from '../compile/plan.ts';
import { actorOf, type Run, type Step } from '../drive/run.ts';
import type { SessionOptions } from '../drive/session.ts';
import { type NewRun, newSession } from '../drive/start.ts';
import { commandsBehind } from '../gates/compile.ts';
import { act, previewOf } from '../lifecycle/act.ts';
import { resolveAction } from '../lifecycle/action.ts';
import { completeAhead, questionAhead } from '../lifecycle/ahead.ts';
import { denial, describeAction, type Judgement, judgeAction } from '../lifecycle/judge.ts';
import { preflight } from '../lifecycle/preflight.ts';
import type { Parts } from '../parts.ts';
import { isKnownLater, knownLater } from '../schedule/later.ts';
import type { Node } from '../schedule/state.ts';
import { renderParam, requestOf } from '../workers/operation.ts';
import { WORKERS, type Workers } from '../workers/table.ts';
import type { PlannedStep } from './model.ts';

export type Finding = Pick<PlannedStep, 'state'> & Partial<PlannedStep>;

export interface Rehearsal {
  readonly run: Run;
  readonly findings: ReadonlyMap<Node, Finding>;
  readonly error: ErrorData | undefined;
}

export const NO_JOURNAL: Journal = { predecessorDead: true, append: async () => {}, release: async () => {} };

/** Runs a plan on the real scheduler with nothing stored, performing reads and only previewing writes. */
export async function rehearse(parts: Parts, request: NewRun, options: SessionOptions): Promise<Rehearsal> {
  const plan = withoutLocks(request.plan);
  const session = await newSession(parts, { ...request, plan }, { ...options, journal: async () => NO_JOURNAL });
  const { run } = session;
  const findings = new Map<Node, Finding>();
  let hasWrites = false;

  const planned = (_: unknown, { node }: Step): never => {
    findings.set(node, { state: 'planned' });
    throw knownLater();
  };
  const operation = async (work: OperationWork, step: Step): Promise<Json> => {
    const note = (finding: Finding) => findings.set(step.node, { ...findings.get(step.node), ...finding });
    try {
      return await rehearseOperation(work, step, note);
    } catch (error) {
      // What is missing now may be what an earlier write would make.
      const mayMend =
        hasWrites && !hasCode(error, 'denied', 'invalid', 'known_later', 'credential_missing', 'secret_missing');
      if (mayMend)
        note({ state: findings.get(step.node)?.state === 'planned' ? 'planned' : 'later', error: toErrorData(error) });
      throw mayMend ? knownLater() : error;
    } finally {
      const { effect = 'read', state } = findings.get(step.node) ?? {};
      hasWrites ||= effect !== 'read' && state !== 'unchanged';
    }
  };
  const agent = (work: AgentWork, step: Step): never => {
    findings.set(step.node, plannedAgent(work, step));
    hasWrites ||= work.access === 'edit';
    throw knownLater();
  };
  const judging = async (_: unknown, step: Step): Promise<never> => {
    findings.set(step.node, { state: 'planned', ...(await judgeCommandsBehind(step)) });
    throw knownLater();
  };
  const others = Object.fromEntries(Object.keys(WORKERS).map((type) => [type, planned]));
  const workers = { ...others, set: WORKERS.set, operation, agent, gate: judging, land: judging } as unknown as Workers;

  const refusal = await preflight(run);
  await session.go(run.state.start, { workers, storesNothing: true, inbox: async () => [] });
  return { run, findings, error: refusal?.error ?? run.state.error };
}

async function rehearseOperation(work: OperationWork, step: Step, note: (finding: Finding) => void): Promise<Json> {
  const known: Record<string, Json> = {};
  for (const name of Object.keys(work.params)) {
    try {
      known[name] = renderParam(work, name, step);
    } catch (error) {
      unlessKnownLater(error);
    }
  }
  const isKnown = Object.keys(work.params).every((name) => Object.hasOwn(known, name));
  const request = isKnown && (await requestOf(work, step).catch(unlessKnownLater));
  if (!request) {
    note(await judgePartly(step.run, work, known, actorOf(step)));
    throw knownLater();
  }

  const action = await resolveAction(step, request);
  const { judgement, operation, params } = action;
  const isRead = judgement.effect === 'read' && judgement.decision === 'allow';
  note({ state: isRead ? 'read' : 'planned', ...verdictOf(judgement), params, ...howOf(operation) });
  if (judgement.decision === 'deny') throw denial(describeAction(judgement), judgement);
  // What it waits for may be a write that the plan has not made.
  if (isRead && judgement.waits) {
    note({ state: 'later' });
    throw knownLater();
  }
  if (isRead) return act(step, request);
  const preview = await previewOf(action);
  const isUnchanged = preview?.changes.length === 0;
  note({ state: isUnchanged ? 'unchanged' : 'planned', changes: preview?.changes });
  if (isUnchanged && preview.output !== undefined) return preview.output as Json;
  throw knownLater();
}

function unlessKnownLater(error: unknown): undefined {
  if (!isKnownLater({ error: toErrorData(error) })) throw error;
}

/** What can be said of an operation when only these of its parameters are known. */
export async function judgePartly(
  run: Run,
  work: OperationWork,
  known: JsonObject,
  actor: NewRun['actor'],
): Promise<Finding> {
  const asked = await questionAhead(run, work, known, actor);
  // The step may never run, so a platform that cannot be asked now is no fault of the plan's.
  const question = await completeAhead(run, asked).catch(() => asked);
  const { params, operation, awaited = [] } = question;
  const judgement = await judgeAction(run, { ...question, awaited });
  return {
    state: 'later',
    ...verdictOf(judgement),
    ...warningOf(judgement),
    params,
    ...howOf(operation),
    knownLater: awaited,
  };
}

/** The strictest of policy's verdicts on the programs that a step's gates would start. */
async function judgeCommandsBehind(step: Step): Promise<Pick<Finding, 'verdict' | 'reason'>> {
  const { run, node } = step;
  const judged = await Promise.all(
    commandsBehind(run.state.plan, node.item).map((work) =>
      judgePartly(run, work, render(work.params, {}) as JsonObject, actorOf(step)),
    ),
  );
  const [strictest] = (['deny', 'ask', 'allow'] as const).flatMap((decision) =>
    judged.filter(({ verdict }) => verdict === decision),
  );
  return { verdict: strictest?.verdict, reason: strictest?.reason };
}

/** A step that may come to ask, or to be denied, is never shown as plainly allowed. */
function warningOf({ decision, atWorst }: Judgement): Partial<Finding> {
  if (!atWorst || stricter({ decision, reason: '' }, atWorst).decision === decision) return {};
  const mayBe = atWorst.decision === 'deny' ? 'deny' : 'ask';
  return {
    mayBe,
    reason: `it may ${mayBe === 'ask' ? 'ask' : 'be denied'}: ${atWorst.reason}`,
    ...(mayBe === 'ask' && { verdict: mayBe }),
  };
}

const howOf = ({ transport, raw }: Operation) => ({ transport, raw });

function verdictOf({ action, effect, decision, reason, resource }: Judgement) {
  return { action, effect, verdict: decision, reason, resource };
}
