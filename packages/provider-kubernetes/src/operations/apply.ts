import { type Change, defineOperation, type OperationContext } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { type KubeObject, readObject } from '../objects/api.ts';
import { kindOfObject } from '../objects/discovery.ts';
import type { Kind } from '../objects/kinds.ts';
import { definitionOf, readManifest, subjectOf, targetOf } from '../objects/manifest.ts';
import { objectPath } from '../objects/paths.ts';
import { applyObject, tryObject } from '../objects/send.ts';
import { changeOf, shown } from '../objects/show.ts';
import { manifestParam, placeParams, resourceOf, setParam, viaApi } from '../objects/target.ts';
import { unapply } from '../undo/undos.ts';
import { kubeObject } from './shapes.ts';

/** A new definition takes a moment to be served. */
const DEFINITION_PAUSES_MS = [100, 200, 400, 800, 1500, 3000, 6000];

export const apply = defineOperation({
  name: 'apply',
  summary: 'Make objects match a manifest, by server-side apply',
  params: () =>
    z.strictObject({
      manifest: manifestParam(),
      set: setParam().optional(),
      force: z.boolean().optional().describe('Take over fields that another tool manages'),
      adopt: z
        .boolean()
        .optional()
        .describe(
          'Take over from `kubectl apply`, removing its fields that the manifest lacks. Default: on a conflict with it',
        ),
      ...placeParams(),
    }),
  positionals: ['manifest'],
  output: () =>
    z.object({
      changed: z.boolean(),
      value: z.array(kubeObject()).describe("The objects, in the manifest's order"),
    }),
  effect: 'write',
  ...viaApi,
  reach: async ({ manifest, context }) => ({
    actions: (await readManifest(manifest)).map((object) => ({
      operation: 'apply',
      effect: 'write',
      resource: resourceOf({ context, ...targetOf(object) }),
    })),
  }),
  recovery: 'idempotent',
  ensures: true,
  undo: unapply,
  async preview({ manifest, force, adopt, context }, { call }) {
    const objects = await readManifest(manifest);
    const results = await Promise.all(
      objects.map(async (object) => {
        const kind = await kindOfObject(call, object);
        if (!kind && !definitionOf(object, objects)) throw unknownKind(object);
        const before = kind ? await readObject(call, pathOf(kind, object)) : null;
        // The server cannot try an object whose kind or namespace this same manifest has yet to create.
        const mayLack = awaitsNamespace(object, objects);
        const tried =
          kind && (await tryObject(call, { url: pathOf(kind, object), object, before, force, adopt, mayLack }));
        return { before, changes: await changeOf(subjectOf(object, context), before, tried ?? object) };
      }),
    );
    const changes = results.flatMap((result) => result.changes);
    if (changes.length > 0) return { changes };
    return {
      changes,
      output: { changed: false, value: results.flatMap(({ before }) => (before ? [shown(before)] : [])) },
    };
  },
  async perform({ manifest, force, adopt, context }, operation) {
    const objects = await readManifest(manifest);
    const applied = new Map<KubeObject, KubeObject>();
    const changes: Change[] = [];
    for (const object of objects.toSorted((a, b) => Number(comesFirst(b)) - Number(comesFirst(a)))) {
      const url = pathOf(await servedKind(operation, object, objects), object);
      const before = await readObject(operation.call, url);
      const after = await applyObject(operation.call, { url, object, before, force, adopt });
      changes.push(...(await changeOf(subjectOf(object, context), before, after)));
      applied.set(object, after);
    }
    return { changed: changes.length > 0, value: objects.map((object) => shown(applied.get(object) ?? object)) };
  },
});

async function servedKind(
  context: OperationContext<'rest'>,
  object: KubeObject,
  objects: readonly KubeObject[],
): Promise<Kind> {
  for (const pause of [0, ...(definitionOf(object, objects) ? DEFINITION_PAUSES_MS : [])]) {
    if (pause > 0) await context.sleep(pause);
    const kind = await kindOfObject(context.call, object);
    if (kind) return kind;
  }
  throw unknownKind(object);
}

function unknownKind({ kind, apiVersion }: KubeObject): WritError {
  return new WritError('not_found', `the cluster has no kind ${kind} in ${apiVersion}`, {
    hint: 'Check its spelling and version. A custom resource needs its definition applied first, or in the same manifest.',
  });
}

function comesFirst({ kind }: KubeObject): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}

function awaitsNamespace(object: KubeObject, objects: readonly KubeObject[]): boolean {
  return objects.some(({ kind, metadata }) => kind === 'Namespace' && metadata.name === object.metadata.namespace);
}

function pathOf(kind: Kind, { metadata }: KubeObject): string {
  return objectPath(kind, metadata.namespace, metadata.name);
}
