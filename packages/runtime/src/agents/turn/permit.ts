import { judge, stricter } from '@writ/charter';
import type { Actor } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { actorOf, type Run, type Step } from '../../drive/run.ts';
import type { ActionRecord } from '../../journal/events.ts';
import { approverOf } from '../../lifecycle/approval.ts';
import { denial } from '../../lifecycle/judge.ts';
import { noted } from '../notes.ts';
import type { Task } from '../task.ts';

export interface Start {
  readonly agent: string;
  readonly access: 'read' | 'edit';
  /** Which of the step's own turns it is. */
  readonly turn?: number;
  /** A hand-off. The step that names it in `delegate` has been allowed already, so only a `deny` stops it. */
  readonly granted?: boolean;
  readonly actor?: Actor;
}

/** To policy, starting an agent is the action `agent run` on the agent's name, and a write if it may edit. */
export function judgeStart({ policies, state }: Run, { agent, access }: Start, actor: Actor) {
  const effect = access === 'edit' ? 'write' : 'read';
  const action = { name: 'agent run', effect, actor, resource: agent, capability: state.start.capability } as const;
  const verdict = policies.map((policy) => judge(policy, action)).reduce(stricter);
  const record = {
    operation: action.name,
    action: action.name,
    transport: 'command',
    effect,
    resource: agent,
    params: { access },
    actor,
    verdict: verdict.decision,
  } satisfies ActionRecord;
  return { verdict, record };
}

/**
 * Starts an agent only if policy allows it, and puts the turn in the audit log. What `keep` records is stored in one
 * batch with the turn's end, so no crash leaves a turn that has ended and has no answer.
 */
export async function asAction<T>(
  step: Step,
  start: Start,
  take: () => Promise<T>,
  keep?: (result: T) => void,
): Promise<T> {
  const { run, node } = step;
  const { verdict, record } = judgeStart(run, start, start.actor ?? actorOf(step));
  const what = `agent run ${start.agent}`;
  if (verdict.decision === 'deny') {
    run.record({ type: 'action.denied', step: node.path, ...record, reason: verdict.reason });
    throw denial(what, verdict);
  }
  const approvedBy =
    verdict.decision === 'ask' && !start.granted ? approval(step, what, record, verdict.reason) : undefined;
  const key = record.effect === 'write' && start.turn ? `${node.key}#turn-${start.turn}` : undefined;
  const ended = { type: 'action.ended', step: node.path, operation: record.operation, key } as const;
  run.record({ type: 'action.began', step: node.path, ...record, key, idempotent: true, approvedBy });
  await run.flush();
  try {
    const result = await take();
    keep?.(result);
    run.record({ ...ended, outcome: 'succeeded' });
    return result;
  } catch (error) {
    run.record({ ...ended, outcome: 'failed', error: toErrorData(error) });
    throw error;
  }
}

/** One approval covers all of a step's turns with that agent. */
function approval({ run, node }: Step, what: string, record: ActionRecord, reason: string): string {
  const params = { ...record.params, prompt: noted<Task>(node, 'task')?.prompt ?? '' };
  const { action, resource } = record;
  const write = { ...record, params, key: node.key };
  return approverOf(run, { action, resource, reason, what, write, boundTo: { key: node.key, what, params } });
}
