import { logFilter, logParams, type Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi, Rest, RunOf } from '../api/api.ts';
import type { Job } from '../api/things.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';

const FAILURES = ['failure', 'timed_out'];

const target = (api: ForgeApi) => ({
  repo: field.repo(api),
  id: field.id('The id of the workflow run, or of the pipeline'),
});

export const runOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'run view',
    summary: 'Show a workflow run',
    effect: 'read',
    positionals: ['repo', 'id'],
    params: () => z.strictObject(target(api)),
    output: shape.run,
    perform: (params, { call }) => api.runs.view(call, params),
  }),
  restOperation(api, {
    name: 'run logs',
    summary: 'Read the log of each finished job of a workflow run',
    effect: 'read',
    positionals: ['repo', 'id'],
    params: () => z.strictObject({ ...target(api), failed: field.flag('Only the jobs that failed'), ...logParams() }),
    output: () =>
      z.array(z.object({ id: z.int(), name: z.string(), conclusion: z.string(), log: z.string().nullable() })),
    async perform({ tail, grep, ...params }, { call, mask }) {
      const wanted = await logFilter({ tail, grep }, { mask });
      const keep = ({ status, conclusion }: Job) =>
        params.failed ? FAILURES.includes(conclusion ?? '') : status === 'completed';
      const jobs = (await api.runs.jobs(call, params)).filter(keep);
      return Promise.all(
        jobs.map(async ({ id, name, conclusion }) => {
          const log = await api.runs.log(call, params.repo, id);
          return { id, name, conclusion, log: log && wanted(log) };
        }),
      );
    },
  }),
  restOperation(api, {
    name: 'run rerun',
    summary: 'Run a workflow run again',
    effect: 'write',
    positionals: ['repo', 'id'],
    params: () => z.strictObject({ ...target(api), failed: field.flag('Only the jobs that failed') }),
    output: () => z.object({ id: z.int(), run_attempt: z.int() }),
    async perform(params, { call, before }) {
      const last = Number(before?.attempt ?? (await attempt(api, params, call)));
      await api.runs.rerun(call, params);
      return { id: params.id, run_attempt: last + 1 };
    },
    recovery: {
      before: async (params, { call }) => ({ attempt: await attempt(api, params, call) }),
      async find(params, { call, before }) {
        const last = Number(before?.attempt);
        return landedIf((await attempt(api, params, call)) > last && { id: params.id, run_attempt: last + 1 });
      },
    },
  }),
];

async function attempt(api: ForgeApi, run: RunOf, call: Rest): Promise<number> {
  return (await api.runs.view(call, run)).run_attempt;
}
