import { type Rest, send, shape } from '@writ/forges';
import * as z from 'zod';
import { repos } from '../api/repos.ts';
import { inRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';

type Target = { repo: string; workflow: string };

export const workflowOperations = [
  restOperation({
    name: 'workflow list',
    summary: 'List the workflows of a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(), limit: field.limit() }),
    output: () => z.array(shape.named().extend({ id: z.int(), path: z.string(), state: z.string() })),
    perform: ({ repo, limit }, { call }) =>
      list(call, inRepo(repo, 'actions', 'workflows'), { limit, items: 'workflows' }),
  }),
  restOperation({
    name: 'workflow run',
    summary: 'Start a workflow that has a workflow_dispatch trigger',
    effect: 'write',
    positionals: ['repo', 'workflow'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        workflow: field.required('The file name or id of the workflow'),
        ref: field.text('The branch or tag to run on. Default: the default branch'),
        inputs: field.object().optional().describe("The workflow's inputs"),
      }),
    output: () => z.object({ workflow: z.string(), ref: z.string() }),
    async perform(params, { call }) {
      const ref = params.ref ?? (await repos.view(call, params.repo)).default_branch;
      await send(call, 'POST', `${workflowUrl(params)}/dispatches`, { ref, inputs: params.inputs });
      return { workflow: params.workflow, ref };
    },
    recovery: {
      // GitHub creates the run some time after it accepts the request.
      settleMs: 60_000,
      before: async (params, { call }) => ({ newest: (await newestDispatch(params, call))?.id ?? null }),
      async find(params, { call, before }) {
        const newest = await newestDispatch(params, call);
        if (!newest || newest.id === before?.newest) return { state: 'absent' };
        return { state: 'unclear', reason: `${newest.html_url} has started since, and a dispatch carries no marker` };
      },
    },
  }),
];

function workflowUrl({ repo, workflow }: Target): string {
  return inRepo(repo, 'actions', 'workflows', workflow);
}

/** GitHub answers a filtered list of runs from its search index, so the filtering is done here. */
async function newestDispatch(params: Target, call: Rest) {
  type Run = { id: number; event: string; html_url: string };
  const runs = await list<Run>(call, `${workflowUrl(params)}/runs`, { items: 'workflow_runs', limit: 100 });
  return runs.find(({ event }) => event === 'workflow_dispatch');
}
