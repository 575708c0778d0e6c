import type { JsonObject } from '@writ/kernel';
import { digest, formatDuration, type Json, WritError } from '@writ/kernel';
import { rejection } from '../lifecycle/approval.ts';
import type { WorkOf } from '../model/context.ts';
import { renderFor, type Step, Waiting } from '../model/context.ts';
import type { Kind } from './kind.ts';

export const approveKind: Kind<WorkOf<'approve'>> = {
  compile: { approve: async (_, { text }) => ({ label: `approve ${text}`, work: { type: 'approve', text } }) },
  work: approve,
  async simulate(work, step, { ask }) {
    const output = await ask(step, { operation: 'approve', params: { text: renderFor(step, work.text) } });
    if (output === undefined) return approve(work, step);
    return { by: step.run.state.start.by ?? null, note: null, ...(output as JsonObject) };
  },
};

function approve({ text }: WorkOf<'approve'>, step: Step): Json {
  const { run, node } = step;
  const value = renderFor(step, text);
  const message = typeof value === 'string' ? value : JSON.stringify(value);
  const bound = digest({ key: node.key, message: run.credentials.secrets.seal(message) });
  const { timeoutMs } = node.item;
  const until = timeoutMs === undefined ? undefined : node.startedAt + timeoutMs;
  const answer = run.state.answers.get(bound);
  if (until !== undefined && (answer?.at ?? run.parts.clock.now()) >= until) {
    throw new WritError('timeout', `nobody answered within ${formatDuration(until - node.startedAt)}`);
  }
  if (!answer) throw new Waiting({ reason: 'approval', message, digest: bound, until });
  if (answer.kind !== 'approve') throw rejection(`"${message}"`, answer);
  return { by: answer.by, note: answer.note ?? null };
}
