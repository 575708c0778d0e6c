import type { Work } from '@writ/engine-api';
import { digest, formatDuration, type Json, WritError } from '@writ/kernel';
import { renderFor, type Step, Waiting } from '../drive/run.ts';
import { rejection } from '../lifecycle/approval.ts';

export function approve({ text }: Extract<Work, { type: 'approve' }>, step: Step): Json {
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
