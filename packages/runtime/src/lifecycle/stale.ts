import type { Change } from '@writ/engine-api';
import { digest } from '@writ/kernel';
import type { Approval } from '../model/action.ts';
import type { Run } from '../model/context.ts';
import type { Wait } from '../model/events.ts';
import { answersTo } from '../model/state/answers.ts';

/**
 * A person who was shown a diff has approved that diff. If something outside the run has since changed what the write
 * would replace, `bound` is the digest of a new question.
 */
export async function lookAgain(
  { state, credentials }: Run,
  first: string,
  show: Approval['show'],
): Promise<{ write?: Wait['write']; bound?: string }> {
  const shown = state.firstShown.get(first);
  if (!shown || answersTo(state, first).some(({ kind }) => kind !== 'approve')) return {};
  const write = await show?.();
  if (!write?.changes) return { write };
  const replaced = (changes: readonly Change[]) =>
    digest(credentials.secrets.seal(changes.map(({ subject, before }) => [subject, before])));
  const now = replaced(write.changes);
  if (now === replaced(shown.changes)) return { write };
  const isOwnDoing = state.writes
    .values()
    .some(({ intent }) => intent.at >= shown.at && intent.resource === write.resource);
  return isOwnDoing ? { write } : { write, bound: digest({ first, now }) };
}
