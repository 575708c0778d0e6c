import type { AgentReply } from '@writ/engine-api';
import { digest, formatDuration, WritError } from '@writ/kernel';
import { markUnmetered } from '../../budget/spending.ts';
import { type Step, Waiting } from '../../model/context.ts';
import { attemptsUpTo } from './attempts.ts';
import type { TurnRequest } from './observed-turn.ts';

/** A turn that the embedding host takes. The step waits with a prompt envelope until `respond` answers it. */
export function awaitHost(step: Step, { task, place, turn, prompt }: TurnRequest): AgentReply {
  const { run, node } = step;
  // A step that is started anew must not find its old answers.
  const bound = digest({ host: node.path, started: node.startedAt, turn });
  const [{ startedAt } = node] = attemptsUpTo(node);
  const until = node.item.timeoutMs === undefined ? undefined : startedAt + node.item.timeoutMs;
  const answer = run.state.answers.get(bound);
  if (until !== undefined && (answer?.at ?? run.parts.clock.now()) >= until) {
    throw new WritError('timeout', `the host did not answer within ${formatDuration(until - startedAt)}`);
  }
  if (answer?.kind === 'done') {
    markUnmetered(step);
    return answer.output as unknown as AgentReply;
  }
  const { access, schema = null, model = null, tier = null } = task;
  const envelope = { prompt, access, cwd: place.directory, schema, model, tier, turn };
  throw new Waiting({ reason: 'host', message: 'the host is asked to take a turn', digest: bound, until, envelope });
}
