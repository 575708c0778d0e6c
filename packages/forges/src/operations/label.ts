import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

const target = (api: ForgeApi) => ({ repo: field.repo(api), name: field.required('The name of the label') });

export const labelOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'label list',
    summary: 'List the labels of a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api), limit: field.limit() }),
    output: () => z.array(shape.label()),
    perform: (params, { call }) => api.labels.list(call, params),
  }),
  restOperation(api, {
    name: 'label get',
    summary: 'Show a label, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'name'],
    params: () => z.strictObject(target(api)),
    output: () => shape.label().nullable(),
    perform: ({ repo, name }, { call }) => api.labels.get(call, repo, name),
  }),
  ensureOperation(api, {
    name: 'label ensure',
    summary: 'Create a label, or bring it up to date',
    positionals: ['repo', 'name'],
    params: () =>
      z.strictObject({
        ...target(api),
        color: z
          .string()
          .regex(/^#?[0-9a-fA-F]{6}$/, 'must be six hex digits')
          .optional()
          .describe('Six hex digits, such as d73a4a'),
        description: field.text('One line about it'),
      }),
    output: shape.label,
    subject: ({ repo, name }) => `label "${name}" in ${repo}`,
    read: ({ repo, name }, call) => api.labels.get(call, repo, name),
    wanted: ({ name, color, description }) => ({ name, color: hex(color), description }),
    comparable: (label) => ({ ...label, color: hex(label.color) }),
    async remove({ repo }, label, call) {
      const [user] = await api.labels.users(call, repo, label);
      if (user) return { reason: `it is in use on #${user.number}` };
      return { does: 'label delete', perform: () => api.labels.delete(call, repo, label) };
    },
    write({ repo, name, color, description }, current, call) {
      const fields = { name, color: hex(color), description };
      return current ? api.labels.update(call, repo, current, fields) : api.labels.create(call, repo, fields);
    },
  }),
];

function hex(color: string | undefined): string | undefined {
  return color?.replace('#', '').toLowerCase();
}
