import type { Operation } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import type { ForgeApi, Rest } from '../api/api.ts';
import type { Repository } from '../api/things.ts';
import { ownerAndName, sameName } from '../rest/path.ts';
import { orNull } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { reversal } from '../table/undo.ts';

type Naming = { name: string; owner?: string | undefined; auto_init?: boolean | undefined };

export const repoOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'repo list',
    summary: 'List the repositories of an organization or user',
    effect: 'read',
    positionals: ['owner'],
    params: () =>
      z.strictObject({
        owner: field.account(api, 'An organization or user. Default: all that you can access').optional(),
        sort: field.choice(['created', 'updated', 'pushed', 'full_name'], 'The order'),
        direction: field.choice(['asc', 'desc'], 'The direction of that order'),
        limit: field.limit(),
      }),
    output: () => z.array(shape.repository()),
    resource: ({ owner }) => owner,
    perform: (query, { call }) => api.repos.list(call, query),
  }),
  restOperation(api, {
    name: 'repo view',
    summary: 'Show a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api) }),
    output: shape.repository,
    perform: ({ repo }, { call }) => api.repos.view(call, repo),
  }),
  restOperation(api, {
    name: 'repo get',
    summary: 'Show a repository, or null if there is none',
    effect: 'read',
    does: ['repo view'],
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api) }),
    output: () => shape.repository().nullable(),
    perform: ({ repo }, { call }) => orNull(api.repos.view(call, repo)),
  }),
  restOperation(api, {
    name: 'repo create',
    summary: 'Create a repository',
    effect: 'write',
    positionals: ['name'],
    params: () =>
      z.strictObject({
        name: z
          .string()
          .refine(
            (name) => api.names.repo.test(name.includes('/') ? name : `owner/${name}`),
            'must be REPO or OWNER/REPO',
          )
          .describe('REPO, or OWNER/REPO'),
        owner: field.account(api, 'The organization, if the name has none. Default: you').optional(),
        description: field.text('One line about it'),
        homepage: field.text('Its web address'),
        private: field.flag('Hide it from the public. Default: false'),
        auto_init: field.flag('Start with a commit that holds a README'),
      }),
    output: shape.repository,
    resource: fullName,
    async perform({ name, owner, ...settings }, { call }) {
      return api.repos.create(call, await resolveName(api, { name, owner }, call), settings);
    },
    undo: {
      summary: 'deletes the repository while it is unused',
      async inspect({ params, output }, { call }) {
        const repo = output.full_name;
        const now = await orNull(api.repos.view(call, repo));
        if (now?.id !== output.id) return reversal(api, repo, null);
        if (await api.repos.isUsed(call, repo, params.auto_init ? 1 : 0))
          return reversal(api, repo, { reason: 'it has been used since' });
        const perform = () => api.repos.delete(call, repo);
        const does = api.action('repo delete', { effect: 'destroy', resource: repo });
        return [{ subject: repo, state: 'ready', action: does, perform }];
      },
    },
    recovery: {
      rejectsDuplicates: true,
      async before(params, { call }) {
        return { existed: (await exactly(api, params, call)) !== null };
      },
      async find(params, { call, before }) {
        return landedIf<Repository>(!before?.existed && (await exactly(api, params, call)));
      },
    },
  }),
  restOperation(api, {
    name: 'repo delete',
    summary: 'Delete a repository',
    effect: 'destroy',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api) }),
    output: () => z.object({ full_name: z.string(), deleted: z.literal(true) }),
    async perform({ repo }, { call }) {
      await api.repos.delete(call, repo);
      return { full_name: repo, deleted: true };
    },
    recovery: {
      rejectsDuplicates: true,
      before: async ({ repo }, { call }) => ({ id: (await api.repos.view(call, repo)).id }),
      async find({ repo }, { call, before }) {
        const now = await orNull(api.repos.view(call, repo));
        return landedIf(now?.id !== before?.id && { full_name: repo, deleted: true });
      },
    },
  }),
  restOperation(api, {
    name: 'branch view',
    summary: 'Show a branch, with its commit and whether it is protected',
    effect: 'read',
    positionals: ['repo', 'branch'],
    params: () => z.strictObject({ repo: field.repo(api), branch: field.required('The name of the branch') }),
    output: () => shape.named().extend({ protected: z.boolean(), commit: z.looseObject({ sha: z.string() }) }),
    perform: ({ repo, branch }, { call }) => api.repos.branch(call, repo, branch),
  }),
];

function fullName({ name, owner }: Naming): string | undefined {
  if (!name?.includes('/')) return owner && name && `${owner}/${name}`;
  if (owner === undefined || sameName(owner, ownerAndName(name)[0])) return name;
  throw new WritError('invalid', `the name "${name}" and the owner "${owner}" disagree`, { hint: 'Leave out owner.' });
}

async function resolveName(api: ForgeApi, naming: Naming, call: Rest): Promise<string> {
  const named = fullName(naming);
  if (named) return named;
  const login = await api.viewer(call);
  if (login) return `${login}/${naming.name}`;
  throw new WritError('forbidden', 'this credential has no account of its own', { hint: 'Name it as OWNER/REPO.' });
}

/** The old name of a renamed repository still leads to it, and yet is free to take. */
async function exactly(api: ForgeApi, naming: Naming, call: Rest): Promise<Repository | null> {
  const repo = await resolveName(api, naming, call);
  const found = await orNull(api.repos.view(call, repo));
  return sameName(found?.full_name, repo) ? found : null;
}
