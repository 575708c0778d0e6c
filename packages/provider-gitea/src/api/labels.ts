import { type Label, type Labels, orNull, ownerAndName, path, type Rest, sameName, send } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { inRepo, list } from './requests.ts';

export const labelOf = (label: Label): Label => ({ ...label, description: label.description || null });

/** GitHub gives a new label this grey. Gitea insists on a color. */
const DEFAULT_COLOR = 'ededed';

export const labels: Labels = {
  list: async (call, { repo, limit }) => (await list<Label>(call, inRepo(repo, 'labels'), { limit })).map(labelOf),
  get: async (call, repo, name) => named((await orNull(labels.list(call, { repo }))) ?? [], name) ?? null,
  users: (call, repo, { name }) =>
    list(call, inRepo(repo, 'issues'), { query: { labels: name, state: 'open' }, limit: 1 }),
  create: async (call, repo, { color = DEFAULT_COLOR, ...fields }) =>
    labelOf(await send(call, 'POST', inRepo(repo, 'labels'), { ...fields, color })),
  update: async (call, repo, { id }, fields) => labelOf(await send(call, 'PATCH', inRepo(repo, 'labels', id), fields)),
  delete: (call, repo, { id }) => send(call, 'DELETE', inRepo(repo, 'labels', id)),
};

/** Gitea drops a name that it does not know, and says nothing. An organization's labels serve all its repositories. */
export async function labelIds(call: Rest, repo: string, wanted: readonly string[]): Promise<number[]> {
  const known = wanted.length > 0 ? await labels.list(call, { repo }) : [];
  if (!wanted.every((name) => named(known, name))) {
    known.push(...((await orNull(list<Label>(call, path('orgs', ownerAndName(repo)[0], 'labels')))) ?? []));
  }
  return wanted.map((name) => {
    const label = named(known, name);
    if (label) return label.id;
    throw new WritError('unprocessable', `${repo} has no label "${name}"`, {
      hint: 'Create it first, with "label ensure".',
    });
  });
}

const named = (all: readonly Label[], name: string) =>
  all.find((label) => label.name === name) ?? all.find((label) => sameName(label.name, name));
