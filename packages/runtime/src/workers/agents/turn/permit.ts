import type { Actor } from '@writ/engine-api';
import { judgeOwn } from '../../../classify/verdict.ts';
import type { Action, Judged } from '../../../model/action.ts';
import { actorOf, type RunContext, type Step } from '../../../model/context.ts';
import { noted } from '../../../model/notes.ts';

interface Start {
  readonly agent: string;
  readonly access: 'read' | 'edit';
  /** Which of the step's own turns it is. A hand-off is none of them. */
  readonly turn?: number;
  /** The agents that it may hand work to. */
  readonly delegate?: readonly string[];
}

/** To policy, starting an agent is the action `agent run` on the agent's name, and a write if it may edit. */
export function judgeStart(run: RunContext, { agent, access }: Start, actor: Actor): Judged {
  const effect = access === 'edit' ? 'write' : 'read';
  const asked = { operation: 'agent run', action: 'agent run', effect, resource: agent, params: { access } } as const;
  return { ...judgeOwn(run.classifier, { ...asked, actor }), what: `agent run ${agent}` };
}

/**
 * Takes an agent's turn as an action. What `keep` records is stored in one batch with the turn's end, so no crash leaves
 * a turn that has ended and has no answer.
 */
export async function governTurn<T>(
  step: Step,
  start: Start,
  take: () => Promise<T>,
  keep?: (result: T) => void,
): Promise<T> {
  const { run, node, cancel, deadline } = step;
  const judged = judgeStart(run, start, start.turn ? actorOf(step) : 'agent');
  let result: T | undefined;
  await run.govern({
    // A hand-off cannot wait, since the agent that asks for it is at work. It was approved with the step's first turn.
    ...askedFor(step, start),
    ...(judged.verdict.decision === 'deny' ? judged : { record: judged.record }),
    node,
    cancel,
    deadline,
    key: start.access === 'edit' && start.turn ? `${node.key}#turn-${start.turn}` : undefined,
    idempotent: true,
    recovery: 'disposable',
    alsoAsk: start.delegate?.map((agent) => askedFor(step, { agent, access: start.access })),
    async perform() {
      await run.flush();
      result = await take();
      keep?.(result);
      return null;
    },
  });
  return result as T;
}

/** One approval covers all of an agent's turns and hand-offs in a step. */
function askedFor(step: Step, start: Start): Judged & Pick<Action, 'approval'> {
  const { key } = step.node;
  const judged = judgeStart(step.run, start, actorOf(step));
  const params = { ...judged.record.params, prompt: noted(step.node, 'task')?.prompt ?? '' };
  const show = () => ({ ...judged.record, params, key });
  return { ...judged, approval: () => ({ boundTo: { key, what: judged.what, params }, show }) };
}
