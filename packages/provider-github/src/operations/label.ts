import * as z from 'zod';
import { inRepo } from '../rest/path.ts';
import { get, list, send } from '../rest/requests.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { deleting } from '../table/undo.ts';

type Label = { name: string; color: string };

const target = () => ({ repo: field.repo(), name: field.required('The name of the label') });

export const labelOperations = [
  restOperation({
    name: 'label list',
    summary: 'List the labels of a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(), limit: field.limit() }),
    output: () => z.array(shape.label()),
    perform: ({ repo, limit }, { call }) => list(call, inRepo(repo, 'labels'), { limit }),
  }),
  restOperation({
    name: 'label get',
    summary: 'Show a label, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'name'],
    params: () => z.strictObject(target()),
    output: () => shape.label().nullable(),
    perform: ({ repo, name }, { call }) => get(call, inRepo(repo, 'labels', name)),
  }),
  ensureOperation({
    name: 'label ensure',
    summary: 'Create a label, or bring it up to date',
    positionals: ['repo', 'name'],
    params: () =>
      z.strictObject({
        ...target(),
        color: z
          .string()
          .regex(/^#?[0-9a-fA-F]{6}$/, 'must be six hex digits')
          .optional()
          .describe('Six hex digits, such as d73a4a'),
        description: field.text('One line about it'),
      }),
    output: shape.label,
    subject: ({ repo, name }) => `label "${name}" in ${repo}`,
    read: ({ repo, name }, call) => get<Label>(call, inRepo(repo, 'labels', name)),
    wanted: ({ name, color, description }) => ({ name, color: hex(color), description }),
    comparable: (label) => ({ ...label, color: hex(label.color) }),
    async remove({ repo }, { name }, call) {
      const query = { labels: name, state: 'open' };
      const [user] = await list<{ number: number }>(call, inRepo(repo, 'issues'), { query, limit: 1 });
      if (user) return { reason: `it is in use on #${user.number}` };
      return deleting('issues delete-label', call, inRepo(repo, 'labels', name));
    },
    write({ repo, name, color, description }, current, call) {
      const fields = { color: hex(color), description };
      return current
        ? send<Label>(call, 'PATCH', inRepo(repo, 'labels', current.name), { new_name: name, ...fields })
        : send<Label>(call, 'POST', inRepo(repo, 'labels'), { name, ...fields });
    },
  }),
];

function hex(color: string | undefined): string | undefined {
  return color?.replace('#', '').toLowerCase();
}
