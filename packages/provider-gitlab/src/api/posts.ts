import { type Comments, get, type Label, type Rest, send, type Thread, view } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { labelOf, labels } from './labels.ts';
import { inProject, list } from './requests.ts';
import { asWritten, inert } from './text.ts';

type User = { username: string; bot?: boolean };
type Note = { id: number; body: string; author: User; system: boolean };

/** An issue or a merge request, as GitLab gives it. */
export type Issuable = Record<'title' | 'state' | 'web_url' | 'created_at', string> & {
  id: number;
  iid: number;
  description: string | null;
  closed_at: string | null;
  author: User | null;
  assignees?: User[];
  labels: (string | Label)[];
};

export const STATE_EVENTS = { open: 'reopen', closed: 'close' };

const accountOf = (user: User) => ({ ...user, login: user.username, type: user.bot ? 'Bot' : 'User' });

/** Only a list can be asked for whole labels. Any other reply has their names, and `known` has the rest. */
export const issueOf = ({ description, ...stored }: Issuable, known: readonly Label[] = []) => ({
  ...stored,
  number: stored.iid,
  body: asWritten(description),
  // A merge request is `locked` while it is being merged.
  state: ['opened', 'locked'].includes(stored.state) ? ('open' as const) : ('closed' as const),
  html_url: stored.web_url,
  user: stored.author && accountOf(stored.author),
  assignees: (stored.assignees ?? []).map(accountOf),
  labels: stored.labels.map((label) =>
    typeof label === 'string'
      ? (known.find(({ name }) => name === label) ?? { id: 0, name: label, color: '', description: null })
      : labelOf(label),
  ),
});

/** It may follow a write, which has happened whether or not this read succeeds. */
export const labelsFor = async (call: Rest, repo: string, stored: Issuable): Promise<Label[]> =>
  stored.labels.length > 0 ? labels.list(call, { repo }).catch(() => []) : [];

function threadUrl({ repo, number, on }: Thread): string {
  if (on) return inProject(repo, on === 'pr' ? 'merge_requests' : 'issues', number);
  throw new WritError('invalid', `on GitLab, ${number} could be an issue or a merge request`, {
    hint: 'Add on=issue or on=pr.',
  });
}

/** A note has no address of its own, so that of its thread is read first. */
async function notesOf(call: Rest, thread: Thread) {
  const url = threadUrl(thread);
  const { web_url } = await view<Issuable>(call, url);
  const shown = (note: Note) => ({
    ...note,
    body: asWritten(note.body),
    user: accountOf(note.author),
    html_url: `${web_url}#note_${note.id}`,
  });
  return { url: `${url}/notes`, shown };
}

export const comments: Comments = {
  async list(call, thread) {
    const { url, shown } = await notesOf(call, thread);
    const query = { order_by: 'created_at', sort: 'asc' };
    return (await list<Note>(call, url, { query, limit: thread.limit, keep: ({ system }) => !system })).map(shown);
  },
  async get(call, thread, id) {
    const { url, shown } = await notesOf(call, thread);
    const note = await get<Note>(call, `${url}/${id}`);
    return note && shown(note);
  },
  async create(call, thread, body) {
    const { url, shown } = await notesOf(call, thread);
    return shown(await send(call, 'POST', url, { body: inert(body) }));
  },
  async update(call, thread, id, body) {
    const { url, shown } = await notesOf(call, thread);
    return shown(await send(call, 'PUT', `${url}/${id}`, { body: inert(body) }));
  },
  delete: (call, thread, id) => send(call, 'DELETE', `${threadUrl(thread)}/notes/${id}`),
};
