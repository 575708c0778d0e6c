import { hasCode, type JsonObject, WritError } from '@writ/kernel';
import * as z from 'zod';
import { action } from '../actions/names.ts';
import { inRepo, path, splitRepo } from '../rest/path.ts';
import { get, list, type Rest, send, view } from '../rest/requests.ts';
import { sameName, viewerLogin } from '../rest/viewer.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { reversal } from '../table/undo.ts';

type Repository = JsonObject & { id: number; full_name: string; default_branch: string };
type Naming = { name: string; owner?: string | undefined; auto_init?: boolean | undefined };

export const repoOperations = [
  restOperation({
    name: 'repo list',
    summary: 'List the repositories of an organization or user',
    effect: 'read',
    positionals: ['owner'],
    params: () =>
      z.strictObject({
        owner: field.account('An organization or user. Default: all that you can access').optional(),
        sort: field.choice(['created', 'updated', 'pushed', 'full_name'], 'The order'),
        direction: field.choice(['asc', 'desc'], 'The direction of that order'),
        limit: field.limit(),
      }),
    output: () => z.array(shape.repository()),
    resource: ({ owner }) => owner,
    async perform({ owner, limit, ...query }, { call }) {
      if (owner === undefined) return list(call, '/user/repos', { query, limit });
      try {
        return await list(call, path('orgs', owner, 'repos'), { query, limit });
      } catch (error) {
        if (!hasCode(error, 'not_found')) throw error;
      }
      // A user's own route leaves out private repositories, even for that user.
      return sameName(await viewerLogin(call), owner)
        ? list(call, '/user/repos', { query: { ...query, affiliation: 'owner' }, limit })
        : list(call, path('users', owner, 'repos'), { query, limit });
    },
  }),
  restOperation({
    name: 'repo view',
    summary: 'Show a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo() }),
    output: shape.repository,
    perform: ({ repo }, { call }) => view(call, inRepo(repo)),
  }),
  restOperation({
    name: 'repo get',
    summary: 'Show a repository, or null if there is none',
    effect: 'read',
    does: ['repo view'],
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo() }),
    output: () => shape.repository().nullable(),
    perform: ({ repo }, { call }) => get(call, inRepo(repo)),
  }),
  restOperation({
    name: 'repo create',
    summary: 'Create a repository',
    effect: 'write',
    positionals: ['name'],
    params: () =>
      z.strictObject({
        name: z
          .string()
          .regex(/^([\w-]+\/)?(?!\.\.?$)[\w.-]+$/, 'must be REPO or OWNER/REPO')
          .describe('REPO, or OWNER/REPO'),
        owner: field.account('The organization, if the name has none. Default: you').optional(),
        description: field.text('One line about it'),
        homepage: field.text('Its web address'),
        private: field.flag('Hide it from the public. Default: false'),
        auto_init: field.flag('Start with a commit that holds a README'),
      }),
    output: shape.repository,
    resource: fullName,
    async perform({ name, owner, ...settings }, { call }) {
      const [account, repo] = splitRepo(await resolveName({ name, owner }, call));
      return send(call, 'POST', await creationRoute(account, call), { name: repo, ...settings });
    },
    undo: {
      summary: 'deletes the repository while it is unused',
      async inspect({ params, output }, { call }) {
        const repo = String(output.full_name);
        const now = await get<Repository>(call, inRepo(repo));
        if (now?.id !== output.id) return reversal(repo, null);
        if (await isUsed(call, repo, params.auto_init)) return reversal(repo, { reason: 'it has been used since' });
        const perform = () => send(call, 'DELETE', inRepo(repo));
        const does = action('repo delete', { effect: 'destroy', resource: repo });
        return [{ subject: repo, state: 'ready', action: does, perform }];
      },
    },
    recovery: {
      rejectsDuplicates: true,
      async before(params, { call }) {
        return { existed: (await exactly(await resolveName(params, call), call)) !== null };
      },
      async find(params, { call, before }) {
        return landedIf<JsonObject>(!before?.existed && (await exactly(await resolveName(params, call), call)));
      },
    },
  }),
  restOperation({
    name: 'repo delete',
    summary: 'Delete a repository',
    effect: 'destroy',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo() }),
    output: () => z.object({ full_name: z.string(), deleted: z.literal(true) }),
    async perform({ repo }, { call }) {
      await send(call, 'DELETE', inRepo(repo));
      return { full_name: repo, deleted: true };
    },
    recovery: {
      rejectsDuplicates: true,
      before: async ({ repo }, { call }) => ({ id: (await view<Repository>(call, inRepo(repo))).id }),
      async find({ repo }, { call, before }) {
        const now = await get<Repository>(call, inRepo(repo));
        return landedIf(now?.id !== before?.id && { full_name: repo, deleted: true });
      },
    },
  }),
];

export async function defaultBranch(repo: string, call: Rest): Promise<string> {
  return (await view<Repository>(call, inRepo(repo))).default_branch;
}

/** Whether it holds more than it was made with. An empty repository answers 409 for its commits. */
async function isUsed(call: Rest, repo: string, hasReadme = false): Promise<boolean> {
  const first = hasReadme ? 1 : 0;
  for (const [name, most] of Object.entries({ commits: first, branches: first, issues: 0, releases: 0 })) {
    const query = { per_page: 2, state: name === 'issues' ? 'all' : undefined };
    const { body } = await call({ method: 'GET', url: inRepo(repo, name), query, accept: [409] });
    if (Array.isArray(body) && body.length > most) return true;
  }
  return false;
}

function fullName({ name, owner }: Naming): string | undefined {
  if (!name?.includes('/')) return owner && name && `${owner}/${name}`;
  if (owner === undefined || sameName(owner, splitRepo(name)[0])) return name;
  throw new WritError('invalid', `the name "${name}" and the owner "${owner}" disagree`, { hint: 'Leave out owner.' });
}

async function resolveName(naming: Naming, call: Rest): Promise<string> {
  return fullName(naming) ?? `${(await view<{ login: string }>(call, '/user')).login}/${naming.name}`;
}

async function creationRoute(owner: string, call: Rest): Promise<string> {
  return sameName(await viewerLogin(call), owner) ? '/user/repos' : path('orgs', owner, 'repos');
}

/** The old name of a renamed repository still leads to it, and yet is free to take. */
async function exactly(repo: string, call: Rest): Promise<Repository | null> {
  const found = await get<Repository>(call, inRepo(repo));
  return sameName(found?.full_name, repo) ? found : null;
}
