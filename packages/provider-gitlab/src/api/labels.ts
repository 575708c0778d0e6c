import { get, type Label, type LabelFields, type Labels, send } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { inProject, list } from './requests.ts';

/** GitHub gives a new label this grey. GitLab insists on a color. */
const DEFAULT_COLOR = 'ededed';

export const labelOf = (label: Label): Label => ({
  ...label,
  color: label.color.replace('#', '').toLowerCase(),
  description: label.description || null,
});

/** GitLab takes labels as one text, and would read a name with a comma as two. */
export function joined(names: readonly string[] | undefined): string | undefined {
  const odd = names?.find((name) => name.includes(','));
  if (odd) throw new WritError('invalid', `a label on GitLab cannot hold a comma, as "${odd}" does`);
  return names?.join(',');
}

const stored = ({ color, description }: LabelFields) => ({ color: color && `#${color}`, description });

export const labels: Labels = {
  list: async (call, { repo, limit }) => (await list<Label>(call, inProject(repo, 'labels'), { limit })).map(labelOf),
  async get(call, repo, name) {
    // The route for one label would take a name such as `2024` for an id.
    const found = /^\d+$/.test(name)
      ? (await list<Label>(call, inProject(repo, 'labels'))).find((each) => each.name === name)
      : await get<Label>(call, inProject(repo, 'labels', name));
    return found ? labelOf(found) : null;
  },
  async users(call, repo, { name }) {
    const using = (kind: string) =>
      list<{ iid: number }>(call, inProject(repo, kind), { query: { labels: name, state: 'opened' }, limit: 1 });
    return [...(await using('issues')), ...(await using('merge_requests'))].map(({ iid }) => ({ number: iid }));
  },
  create: async (call, repo, fields) =>
    labelOf(
      await send(call, 'POST', inProject(repo, 'labels'), {
        name: fields.name,
        ...stored({ ...fields, color: fields.color ?? DEFAULT_COLOR }),
      }),
    ),
  update: async (call, repo, { id }, fields) =>
    labelOf(await send(call, 'PUT', inProject(repo, 'labels', id), { new_name: fields.name, ...stored(fields) })),
  delete: (call, repo, { id }) => send(call, 'DELETE', inProject(repo, 'labels', id)),
};
