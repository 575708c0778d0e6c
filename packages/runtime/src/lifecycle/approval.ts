import type { Preview } from '@writ/engine-api';
import { digest, type JsonObject, WritError } from '@writ/kernel';
import { type Run, Waiting } from '../drive/run.ts';
import type { Answer, Wait } from '../journal/events.ts';
import type { Action } from './action.ts';
import { describeAction, type Judgement } from './judge.ts';

interface Approval extends Pick<Judgement, 'action' | 'resource' | 'reason'> {
  /** What an answer is bound to. If any of it changes, the person is asked again. */
  readonly boundTo: Readonly<Record<string, unknown>>;
  readonly write?: NonNullable<Wait['write']>;
  /** Names it in a rejection. Default: the action on its resource. */
  readonly what?: string;
}

/** Who allowed what policy asks about. Until somebody has, the step waits. */
export function approverOf(run: Run, approval: Approval): string {
  const { boundTo, write, what = describeAction(approval) } = approval;
  // Sealed first, since the hash of a short secret would give it away.
  const bound = digest(run.credentials.secrets.seal(boundTo));
  const answer = run.state.answers.get(bound);
  if (answer?.kind === 'approve') return answer.by;
  if (answer) throw rejection(what, answer);
  if (run.yesBy !== undefined) return `${run.yesBy} (--yes)`;
  throw new Waiting({ reason: 'approval', message: messageOf(approval), digest: bound, ...(write && { write }) });
}

/** Who allowed an operation, if policy asks about it. */
export async function approvalOf(
  action: Action,
  { pinned, preview }: { pinned?: JsonObject | undefined; preview?(): Promise<Preview | undefined> },
): Promise<string | undefined> {
  const { step, judgement, record, key } = action;
  const { run } = step;
  if (judgement.decision !== 'ask') return undefined;
  const connection = await run.credentials.connect(action.provider, action.params);
  const endpoint = (record.transport === 'graphql' ? connection.graphql : connection.rest)?.url;
  const boundTo = { key, action: record.action, params: record.params, endpoint, pinned };
  try {
    return approverOf(run, { ...judgement, boundTo });
  } catch (error) {
    if (!(error instanceof Waiting)) throw error;
    // A preview may cost a request, so it is made only for a person who will see it.
    const changes = (await preview?.())?.changes;
    throw new Waiting({ ...error.wait, write: { ...record, key, endpoint, pinned, changes } });
  }
}

export function rejection(what: string, { by, note }: Answer): WritError {
  return new WritError('rejected', `${by} rejected ${what}${note ? `: ${note}` : ''}`);
}

/** Policy's reason starts with the action. A rule's goes on with the resource, and a default's does not. */
function messageOf(approval: Approval): string {
  const subject = describeAction(approval);
  const { action, reason } = approval;
  return reason.startsWith(subject) ? reason : `${subject}${reason.slice(action.length)}`;
}
