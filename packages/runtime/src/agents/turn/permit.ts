import type { Actor } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import { actorOf, type Run, type Step } from '../../drive/run.ts';
import type { ActionRecord } from '../../journal/events.ts';
import { approverOf } from '../../lifecycle/approval.ts';
import { denial, verdictOn } from '../../lifecycle/judge.ts';
import { noted } from '../notes.ts';
import type { Task } from '../task.ts';

interface Start {
  readonly agent: string;
  readonly access: 'read' | 'edit';
  /** Which of the step's own turns it is. A hand-off is none of them. */
  readonly turn?: number;
  /** The agents that it may hand work to. */
  readonly delegate?: readonly string[];
}

/** To policy, starting an agent is the action `agent run` on the agent's name, and a write if it may edit. */
export function judgeStart(run: Run, { agent, access }: Start, actor: Actor) {
  const effect = access === 'edit' ? 'write' : 'read';
  const action = { name: 'agent run', effect, actor, resource: agent } as const;
  const verdict = verdictOn(run, action);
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
  const { verdict, record } = judgeStart(run, start, start.turn ? actorOf(step) : 'agent');
  if (verdict.decision === 'deny') {
    run.record({ type: 'action.denied', step: node.path, ...record, reason: verdict.reason });
    throw denial(`agent run ${start.agent}`, verdict);
  }
  const approvedBy = approverOfStart(step, start);
  // A hand-off cannot wait, since the agent that asks for it is at work.
  for (const agent of start.delegate ?? []) approverOfStart(step, { agent, access: start.access });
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

/** Who has allowed the step to start this agent, if policy asks. One approval covers all its turns and hand-offs. */
function approverOfStart(step: Step, start: Start): string | undefined {
  const { run, node } = step;
  const { verdict, record } = judgeStart(run, start, actorOf(step));
  if (verdict.decision !== 'ask') return undefined;
  const what = `agent run ${start.agent}`;
  const params = { ...record.params, prompt: noted<Task>(node, 'task')?.prompt ?? '' };
  const write = { ...record, params, key: node.key };
  const { action, resource } = record;
  const boundTo = { key: node.key, what, params };
  return approverOf(run, { action, resource, reason: verdict.reason, what, write, boundTo });
}
