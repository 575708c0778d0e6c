import { defineOperation } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { readObject } from '../objects/api.ts';
import type { Rest } from '../objects/discovery.ts';
import { changeOf } from '../objects/show.ts';
import { locate, resourceOf, targetParams, viaApi } from '../objects/target.ts';
import { undelete } from '../undo/undos.ts';

export const remove = defineOperation({
  name: 'delete',
  summary: 'Delete one object, and what it owns',
  params: () =>
    z.strictObject({
      ...targetParams(),
      ignoreMissing: z.boolean().optional().describe('Succeed if there is no such object'),
    }),
  positionals: ['kind', 'name'],
  output: () =>
    z.object({
      deleted: z.boolean().describe('False if it was not there. Finalizers may keep it a while longer'),
    }),
  effect: 'destroy',
  ...viaApi,
  resource: (params) => resourceOf(params),
  async preview(params, { call }) {
    const { path, label } = await locate(call, params);
    return { changes: await changeOf(resourceOf(params) ?? label, await readObject(call, path), null) };
  },
  // Names are reused, as a StatefulSet's pods are. The uid keeps an approval or a repeat from reaching a successor.
  pin: async (params, { call }) => ({ uid: await uidAt(call, (await locate(call, params)).path) }),
  recovery: {
    rejectsDuplicates: true,
    async find(params, { call, pinned }) {
      const object = await readObject(call, (await locate(call, params)).path);
      const gone = pinned?.uid && (object?.metadata.uid !== pinned.uid || object.metadata.deletionTimestamp);
      return gone ? { state: 'landed', output: { deleted: true } } : { state: 'absent' };
    },
  },
  undo: undelete,
  async perform(params, { call, pinned }) {
    const { path, label } = await locate(call, params);
    const uid = pinned ? pinned.uid : await uidAt(call, path);
    if (uid) {
      const body = { propagationPolicy: 'Background', preconditions: { uid } };
      if ((await call({ method: 'DELETE', url: path, body, accept: [404] })).status !== 404) return { deleted: true };
    }
    if (params.ignoreMissing) return { deleted: false };
    throw new WritError('not_found', `there is no ${resourceOf(params) ?? label}`, {
      hint: 'Pass ignoreMissing=true to allow that.',
    });
  },
});

async function uidAt(call: Rest, path: string): Promise<string | null> {
  return (await readObject(call, path))?.metadata.uid ?? null;
}
