import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { FIELD_MANAGER, type KubeObject, listObjects, SET_LABEL, UNDO_MANAGER } from '../objects/api.ts';
import { discover } from '../objects/discovery.ts';
import { spell } from '../objects/kinds.ts';
import { readManifest, targetOf } from '../objects/manifest.ts';
import { collectionPath } from '../objects/paths.ts';
import { manifestParam, placeParams, resourceOf, setLabel, setParam, viaApi } from '../objects/target.ts';

/** Pruning one of these would take data or other objects with it. */
const NEVER = ['PersistentVolumeClaim'];

export const stale = defineOperation({
  name: 'stale',
  summary: 'List the objects that were applied as a set, and that its manifest no longer holds',
  params: () => z.strictObject({ set: setParam(), manifest: manifestParam(), ...placeParams() }),
  positionals: ['set', 'manifest'],
  output: () => z.array(z.object({ namespace: z.string(), kind: z.string(), name: z.string() })),
  effect: 'read',
  ...viaApi,
  resource: (params) => resourceOf({ ...params, kind: '*', name: '*' }),
  async perform({ set, manifest, namespace }, { call }) {
    const objects = await readManifest(manifest);
    const wanted = new Set(objects.map((object) => JSON.stringify(targetOf(object))));
    const namespaces = new Set([namespace, ...objects.map(({ metadata }) => metadata.namespace)]);
    // A kind is listed once for each version, the preferred one first.
    const kinds = new Map((await discover(call)).toReversed().map((kind) => [spell(kind), kind]));
    const query = { labelSelector: `${SET_LABEL}=${setLabel(set, namespace)}` };
    const found = [];
    for (const each of [...namespaces].filter((name) => name !== undefined)) {
      const lists = [...kinds.values()]
        .filter(({ namespaced, kind }) => namespaced && !NEVER.includes(kind))
        .map(async (kind) => {
          const listed = await listObjects(call, collectionPath(kind, each), query).catch(unlessUnlistable);
          return listed
            .filter(isWrits)
            .map(({ metadata }) => ({ namespace: each, kind: spell(kind), name: metadata.name }));
        });
      found.push(...(await Promise.all(lists)).flat());
    }
    return found.filter((target) => !wanted.has(JSON.stringify(target)));
  },
});

/** Controllers copy labels, as from a Service to its Endpoints. */
function isWrits({ metadata: { managedFields, ownerReferences, deletionTimestamp } }: KubeObject): boolean {
  const managers = (managedFields ?? []) as { manager: string }[];
  return (
    !ownerReferences &&
    !deletionTimestamp &&
    managers.some(({ manager }) => [FIELD_MANAGER, UNDO_MANAGER].includes(manager))
  );
}

/** A login need not see every kind, and some kinds can only be created. */
function unlessUnlistable(error: { data?: { status?: number } }): KubeObject[] {
  if ([403, 404, 405].includes(error.data?.status ?? 0)) return [];
  throw error;
}
