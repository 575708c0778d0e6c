import { digest, WritError } from '@writ/kernel';
import type { Action, Judged } from '../model/action.ts';
import { describeAction } from '../model/action.ts';
import type { Run } from '../model/context.ts';
import { Waiting } from '../model/context.ts';
import type { Answer } from '../model/events.ts';

/** Who allowed what policy asks about. Until somebody has, the step waits. */
export async function approverOf(run: Run, action: Judged & Pick<Action, 'approval' | 'pinned'>): Promise<string> {
  const { record, what = describeAction(record) } = action;
  const { boundTo, show } = (await action.approval?.(action.pinned)) ?? { boundTo: record };
  // Sealed first, since the hash of a short secret would give it away.
  const bound = digest(run.credentials.secrets.seal(boundTo));
  const answer = run.state.answers.get(bound);
  if (answer?.kind === 'approve') return answer.by;
  if (answer) throw rejection(what, answer);
  if (run.yesBy !== undefined) return `${run.yesBy} (--yes)`;
  throw new Waiting({ reason: 'approval', message: messageOf(action), digest: bound, write: await show?.() });
}

export function rejection(what: string, { by, note }: Answer): WritError {
  return new WritError('rejected', `${by} rejected ${what}${note ? `: ${note}` : ''}`);
}

/** Policy's reason starts with the action. A rule's goes on with the resource, and a default's does not. */
function messageOf({ record, verdict: { reason } }: Judged): string {
  const subject = describeAction(record);
  return reason.startsWith(subject) ? reason : `${subject}${reason.slice(record.action.length)}`;
}
