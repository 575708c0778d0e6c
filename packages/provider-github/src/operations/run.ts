import * as z from 'zod';
import { inRepo } from '../rest/path.ts';
import { list, type Rest, send, view } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

type Job = { id: number; name: string; status: string; conclusion: string | null };
type Target = { repo: string; id: number };

const FAILURES = ['failure', 'timed_out'];

const target = () => ({ repo: field.repo(), id: field.id('The id of the workflow run') });

export const runOperations = [
  restOperation({
    name: 'run list',
    summary: 'List workflow runs, newest first',
    effect: 'read',
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        workflow: field.text('The file name or id of one workflow'),
        branch: field.text('Only runs on this branch'),
        event: field.text('Only runs started by this event, such as push'),
        status: field.text('A status or conclusion, such as in_progress or failure'),
        head_sha: field.text('Only runs on this commit'),
        limit: field.limit(),
      }),
    output: () => z.array(shape.run()),
    perform({ repo, workflow, limit, ...query }, { call }) {
      const url = inRepo(repo, 'actions', ...(workflow === undefined ? [] : ['workflows', workflow]), 'runs');
      return list(call, url, { query, limit, items: 'workflow_runs' });
    },
  }),
  restOperation({
    name: 'run view',
    summary: 'Show a workflow run',
    effect: 'read',
    positionals: ['repo', 'id'],
    params: () => z.strictObject(target()),
    output: shape.run,
    perform: (params, { call }) => view(call, runUrl(params)),
  }),
  restOperation({
    name: 'run logs',
    summary: 'Read the log of each finished job of a workflow run',
    effect: 'read',
    positionals: ['repo', 'id'],
    params: () => z.strictObject({ ...target(), failed: field.flag('Only the jobs that failed') }),
    output: () =>
      z.array(z.object({ id: z.int(), name: z.string(), conclusion: z.string(), log: z.string().nullable() })),
    async perform(params, { call }) {
      const keep = ({ status, conclusion }: Job) =>
        params.failed ? FAILURES.includes(conclusion ?? '') : status === 'completed';
      const jobs = await list<Job>(call, `${runUrl(params)}/jobs`, { items: 'jobs', keep });
      return Promise.all(
        jobs.map(async ({ id, name, conclusion }) => ({ id, name, conclusion, log: await log(params.repo, id, call) })),
      );
    },
  }),
  restOperation({
    name: 'run rerun',
    summary: 'Run a workflow run again',
    effect: 'write',
    positionals: ['repo', 'id'],
    params: () => z.strictObject({ ...target(), failed: field.flag('Only the jobs that failed') }),
    output: () => z.object({ id: z.int(), run_attempt: z.int() }),
    async perform(params, { call, before }) {
      const last = Number(before?.attempt ?? (await attempt(params, call)));
      await send(call, 'POST', `${runUrl(params)}/${params.failed ? 'rerun-failed-jobs' : 'rerun'}`);
      return { id: params.id, run_attempt: last + 1 };
    },
    recovery: {
      before: async (params, { call }) => ({ attempt: await attempt(params, call) }),
      async find(params, { call, before }) {
        const last = Number(before?.attempt);
        return landedIf((await attempt(params, call)) > last && { id: params.id, run_attempt: last + 1 });
      },
    },
  }),
];

function runUrl({ repo, id }: Target): string {
  return inRepo(repo, 'actions', 'runs', id);
}

async function attempt(params: Target, call: Rest): Promise<number> {
  return (await view<{ run_attempt: number }>(call, runUrl(params))).run_attempt;
}

/** A skipped job has no log, and an old one's has expired. */
async function log(repo: string, job: number, call: Rest) {
  const url = inRepo(repo, 'actions', 'jobs', job, 'logs');
  const reply = await call({ method: 'GET', url, read: 'text', accept: [404, 410] });
  return reply.status < 400 ? reply.body : null;
}
