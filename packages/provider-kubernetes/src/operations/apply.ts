import { type Change, defineOperation, type OperationContext, type RestRequest } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { FIELD_MANAGER, type KubeObject, readObject } from '../objects/api.ts';
import { kindOfObject, type Rest } from '../objects/discovery.ts';
import type { Kind } from '../objects/kinds.ts';
import { definitionOf, readManifest, targetOf } from '../objects/manifest.ts';
import { objectPath } from '../objects/paths.ts';
import { changeOf, shown } from '../objects/show.ts';
import { placeParams, resourceOf, viaApi } from '../objects/target.ts';
import { kubeObject } from './shapes.ts';

const anyMap = () => z.record(z.string(), z.unknown());

/** A new definition takes a moment to be served. */
const DEFINITION_PAUSES_MS = [100, 200, 400, 800, 1500, 3000, 6000];

export const apply = defineOperation({
  name: 'apply',
  summary: 'Make objects match a manifest, by server-side apply',
  params: () =>
    z.strictObject({
      manifest: z.union([z.string(), anyMap(), z.array(anyMap())]).describe('An object, a list of them, or YAML text'),
      force: z.boolean().optional().describe('Take over fields that another tool manages'),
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
  async preview({ manifest, force, context }, { call }) {
    const objects = await readManifest(manifest);
    const results = await Promise.all(
      objects.map(async (object) => {
        const kind = await kindOfObject(call, object);
        if (!kind && !definitionOf(object, objects)) throw unknownKind(object);
        const before = kind ? await readObject(call, pathOf(kind, object)) : null;
        // The server cannot try an object whose kind or namespace this same manifest has yet to create.
        const tried =
          kind && (await send(call, kind, object, { force, dryRun: true, mayLack: awaitsNamespace(object, objects) }));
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
  async perform({ manifest, force, context }, operation) {
    const objects = await readManifest(manifest);
    const applied = new Map<KubeObject, KubeObject>();
    const changes: Change[] = [];
    for (const object of objects.toSorted((a, b) => Number(comesFirst(b)) - Number(comesFirst(a)))) {
      const kind = await servedKind(operation, object, objects);
      const before = await readObject(operation.call, pathOf(kind, object));
      const after = (await send(operation.call, kind, object, { force })) ?? object;
      changes.push(...(await changeOf(subjectOf(object, context), before, after)));
      applied.set(object, after);
    }
    return { changed: changes.length > 0, value: objects.map((object) => shown(applied.get(object) ?? object)) };
  },
});

type Sending = { readonly force?: boolean; readonly dryRun?: boolean; readonly mayLack?: boolean };
type Refusal = { message?: string; details?: { causes?: { reason?: string; message?: string }[] } };

async function send(call: Rest, kind: Kind, object: KubeObject, options: Sending): Promise<KubeObject | undefined> {
  const { force, dryRun, mayLack } = options;
  const request: RestRequest = {
    method: 'PATCH',
    url: pathOf(kind, object),
    headers: { 'content-type': 'application/apply-patch+yaml' },
    query: { fieldManager: FIELD_MANAGER, fieldValidation: 'Strict', force, dryRun: dryRun ? 'All' : undefined },
    body: asYaml(object),
    accept: [409, 500, ...(mayLack ? [404] : [])],
  };
  const { status, body } = await call(request);
  if (status < 400) return body as KubeObject;
  if (status === 404) return undefined;
  const { message = `the server answered ${status}`, details } = (body ?? {}) as Refusal;
  const failed = `${subjectOf(object)} cannot be applied: ${message}`;
  if (status === 500) throw serverFailure(failed, object, !dryRun);

  // The server counts Writ's own scale and undo as another manager's work.
  const conflicts = details?.causes?.filter(({ reason }) => reason === 'FieldManagerConflict') ?? [];
  const own =
    conflicts.length > 0 && conflicts.every((each) => each.message?.startsWith(`conflict with "${FIELD_MANAGER}"`));
  if (own && !force) return send(call, kind, object, { ...options, force: true });
  const hint =
    conflicts.length > 0 ? 'Leave those fields out of the manifest, or take them over with force=true.' : undefined;
  throw new WritError('conflict', failed, { status, hint });
}

/** The server reads the body as YAML, which refuses or folds these characters unless they are escaped. */
function asYaml(object: KubeObject): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(object).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

/** The server answers a manifest that does not fit its schema with a 500, and may quote the values. */
function serverFailure(message: string, object: KubeObject, writes: boolean): WritError {
  if (!message.includes('failed to create typed patch object')) {
    return new WritError('server_error', message, { status: 500, retryable: true, outcomeUnknown: writes });
  }
  return new WritError('unprocessable', object.kind === 'Secret' ? message.replace(/, got .*/gs, '') : message, {
    status: 500,
  });
}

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

function subjectOf(object: KubeObject, context?: string): string {
  const target = targetOf(object);
  return resourceOf({ context, ...target }) ?? `${target.kind}/${target.name}`;
}
