import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { mustReadObject, patchObject } from '../objects/api.ts';
import { locate, resourceOf, targetParams, viaApi } from '../objects/target.ts';
import { unscale } from '../undo/undos.ts';

export const scale = defineOperation({
  name: 'scale',
  summary: 'Set the number of replicas',
  params: () => z.strictObject({ ...targetParams(), replicas: z.int().nonnegative().describe('How many') }),
  positionals: ['kind', 'name'],
  output: () => z.object({ replicas: z.int() }),
  effect: 'write',
  ...viaApi,
  resource: (params) => resourceOf(params),
  recovery: 'idempotent',
  ensures: true,
  undo: unscale,
  async preview(params, { call }) {
    const { path, label } = await locate(call, params);
    const { replicas = 0 } = (await mustReadObject(call, `${path}/scale`)).spec as { replicas?: number };
    if (replicas === params.replicas) return { changes: [], output: { replicas } };
    const subject = resourceOf(params) ?? label;
    return { changes: [{ subject, before: `replicas: ${replicas}\n`, after: `replicas: ${params.replicas}\n` }] };
  },
  async perform({ replicas, ...target }, { call }) {
    await patchObject(call, `${(await locate(call, target)).path}/scale`, 'merge', { spec: { replicas } });
    return { replicas };
  },
});
