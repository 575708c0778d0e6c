import type { Reversal, Undo } from '@writ/engine-api';
import { action } from '../actions/names.ts';
import { type Numbered, type Post, unmarked } from '../rest/marker.ts';
import { inRepo } from '../rest/path.ts';
import { get, list, type Rest, send } from '../rest/requests.ts';

/** One action that takes a write back, by its name in policy, or the reason why there must be none. */
export type Removal = { readonly does: string; perform(): Promise<unknown> } | { readonly reason: string };

export const EDITED = { reason: 'somebody has edited it since' };

/** The one reversal of a write. With no removal it is undone already. */
export function reversal(subject: string, removal: Removal | null): Reversal[] {
  if (!removal) return [{ subject, state: 'undone' }];
  if ('reason' in removal) return [{ subject, state: 'left', reason: removal.reason }];
  return [{ subject, state: 'ready', action: action(removal.does, { effect: 'write' }), perform: removal.perform }];
}

export const deleting = (does: string, call: Rest, url: string): Removal => ({
  does,
  perform: () => send(call, 'DELETE', url),
});

/** Whether these fields of a post are as they were. */
export const isUnedited = (now: Post, then: Post, ...fields: string[]) =>
  fields.every((name) => (unmarked(now)[name] ?? '') === (then[name] ?? ''));

/** GitHub deletes no issue or pull request, so one is closed, unless a person has joined it. */
export async function closing(call: Rest, repo: string, kind: 'issues' | 'pulls', number: number): Promise<Removal> {
  const keep = (comment: Post) => unmarked(comment) === comment && comment.user?.type !== 'Bot';
  const [comment] = await list<Post>(call, inRepo(repo, 'issues', number, 'comments'), { keep, limit: 1 });
  if (comment) return { reason: `${comment.user?.login ?? 'somebody'} has commented on it since` };
  const fields = { state: 'closed', state_reason: kind === 'issues' ? 'not_planned' : undefined };
  return {
    does: kind === 'issues' ? 'issue close' : 'pulls update',
    perform: () => send(call, 'PATCH', inRepo(repo, kind, number), fields),
  };
}

/** The undo of opening an issue or a pull request. */
export function closeOpened(kind: 'issues' | 'pulls'): Undo<{ repo: string }, Numbered, 'rest'> {
  return {
    summary: kind === 'issues' ? 'closes the issue' : 'closes the pull request',
    async inspect({ params: { repo }, output }, { call }) {
      const subject = `${repo}#${output.number}`;
      const now = await get<Numbered>(call, inRepo(repo, kind, output.number));
      if (now?.merged) return reversal(subject, { reason: 'it has been merged' });
      if (now?.state !== 'open') return reversal(subject, null);
      const isSame = isUnedited(now, output, 'title', 'body');
      return reversal(subject, isSame ? await closing(call, repo, kind, output.number) : EDITED);
    },
  };
}
