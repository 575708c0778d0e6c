import type { Undo } from '@writ/engine-api';
import type { ForgeApi, InRepo, Numbered, Rest } from '../api/api.ts';
import type { Issue, Post } from '../api/things.ts';
import { orNull } from '../rest/requests.ts';
import { EDITED, type Removal, reversal } from '../table/undo.ts';
import { unmarked } from './marker.ts';

type Kind = 'issue' | 'pr';

const NOUNS = { issue: 'issue', pr: 'pull request' };

/** Whether these fields of a post are as they were. */
export const isUnedited = <Found extends Post>(now: Found, then: Found, ...fields: (keyof Found)[]) =>
  fields.every((name) => (unmarked(now)[name] ?? '') === (then[name] ?? ''));

const read = (api: ForgeApi, call: Rest, on: Kind, at: Numbered): Promise<Issue & { merged?: boolean }> =>
  on === 'issue' ? api.issues.view(call, at) : api.pulls.view(call, at);

async function setState(api: ForgeApi, call: Rest, on: Kind, at: Numbered, state: 'open' | 'closed') {
  if (on === 'pr') return api.pulls.update(call, at.repo, await api.pulls.view(call, at), { state });
  return api.issues.update(call, at, { state, reason: state === 'closed' ? 'not_planned' : undefined });
}

/** An issue or pull request is closed and never deleted, unless a person has joined it. */
export async function closing(api: ForgeApi, call: Rest, on: Kind, at: Numbered): Promise<Removal> {
  const comments = await api.comments.list(call, { ...at, on });
  const comment = comments.find((each) => unmarked(each) === each && each.user?.type !== 'Bot');
  if (comment) return { reason: `${comment.user?.login ?? 'somebody'} has commented on it since` };
  return { does: `${on} close`, perform: () => setState(api, call, on, at, 'closed') };
}

/** The undo of opening an issue or a pull request. */
export function closeOpened(api: ForgeApi, on: Kind): Undo<InRepo, Issue, 'rest'> {
  return {
    summary: `closes the ${NOUNS[on]}`,
    async inspect({ params: { repo }, output }, { call }) {
      const [subject, at] = [`${repo}#${output.number}`, { repo, number: output.number }];
      const now = await orNull(read(api, call, on, at));
      if (now?.merged) return reversal(api, subject, { reason: 'it has been merged' });
      if (now?.state !== 'open') return reversal(api, subject, null);
      const isSame = isUnedited<Issue>(now, output, 'title', 'body');
      return reversal(api, subject, isSame ? await closing(api, call, on, at) : EDITED);
    },
  };
}

/** The undo of closing one. */
export function reopenClosed(api: ForgeApi, on: Kind): Undo<Numbered, Issue, 'rest'> {
  return {
    summary: `reopens the ${NOUNS[on]}`,
    before: async (at, { call }) => ({ wasOpen: (await read(api, call, on, at)).state === 'open' }),
    async inspect({ params: { repo, number }, output, before }, { call }) {
      if (!before.wasOpen) return [];
      const [subject, at] = [`${repo}#${number}`, { repo, number }];
      const now = await read(api, call, on, at);
      if (now.state === 'open') return reversal(api, subject, null);
      if (now.closed_at !== output.closed_at) return reversal(api, subject, { reason: 'somebody has closed it anew' });
      return reversal(api, subject, { does: `${on} edit`, perform: () => setState(api, call, on, at, 'open') });
    },
  };
}
