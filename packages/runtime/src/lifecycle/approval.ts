import type { Preview } from '@writ/engine-api';
import { digest, type JsonObject, WritError } from '@writ/kernel';
import { Waiting } from '../drive/run.ts';
import type { Answer } from '../journal/events.ts';
import type { Action } from './action.ts';
import { describeAction } from './judge.ts';

/** Who allowed an action that policy asks about. Until somebody has, the step waits. */
export async function approvalOf(
  action: Action,
  { pinned, preview }: { pinned?: JsonObject | undefined; preview?(): Promise<Preview | undefined> },
): Promise<string | undefined> {
  const { step, judgement, record, key } = action;
  const { run } = step;
  if (judgement.decision !== 'ask') return undefined;
  const connection = await run.credentials.connect(action.provider, action.params);
  const endpoint = (record.transport === 'graphql' ? connection.graphql : connection.rest)?.url;
  // Sealed first, since the hash of a short secret would give it away.
  const bound = digest(
    run.credentials.secrets.seal({ key, action: record.action, params: record.params, endpoint, pinned }),
  );
  const answer = run.state.answers.get(bound);
  if (answer?.kind === 'approve') return answer.by;
  if (answer) throw rejection(describeAction(judgement), answer);
  if (run.yesBy !== undefined) return `${run.yesBy} (--yes)`;
  throw new Waiting({
    reason: 'approval',
    message: `${describeAction(judgement)} needs approval: ${judgement.reason}`,
    digest: bound,
    write: { ...record, key, endpoint, pinned, changes: (await preview?.())?.changes },
  });
}

export function rejection(what: string, { by, note }: Answer): WritError {
  return new WritError('rejected', `${by} rejected ${what}${note ? `: ${note}` : ''}`);
}
