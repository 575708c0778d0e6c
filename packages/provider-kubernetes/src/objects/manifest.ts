import { isObject, type Json, WritError } from '@writ/kernel';
import type { KubeObject } from './api.ts';
import { kindOfObject, type Rest } from './discovery.ts';
import { NO_NAMESPACE, spell, splitApiVersion } from './kinds.ts';
import { resourceOf } from './target.ts';
import { parseDocuments } from './yaml.ts';

type Definition = { group?: string; scope?: string; names?: { kind?: string } };

/** The objects of a manifest: one object, a list, a `List`, or YAML text of several documents. */
export async function readManifest(manifest: unknown): Promise<KubeObject[]> {
  const documents = typeof manifest === 'string' ? await parseYaml(manifest) : [manifest as Json];
  const objects = documents.flatMap(unwrapped).map(checked);
  if (objects.length === 0) throw new WritError('invalid', 'the manifest holds no object');
  return objects;
}

/** Gives each namespaced object its namespace, and takes it from the others, where the server would ignore it. */
export async function placeObjects(
  call: Rest,
  objects: readonly KubeObject[],
  fallback: string,
): Promise<KubeObject[]> {
  const placed = await Promise.all(
    objects.map(async (object) => {
      const { namespace, ...metadata } = object.metadata;
      const namespaced =
        (await kindOfObject(call, object))?.namespaced ?? definitionOf(object, objects)?.scope !== 'Cluster';
      return {
        ...object,
        metadata: { ...metadata, ...(namespaced && { namespace: namespace || fallback }) },
      } as KubeObject;
    }),
  );
  const labels = placed.map((object) => Object.values(targetOf(object)).join('/'));
  const twice = labels.find((label, index) => labels.indexOf(label) !== index);
  if (twice) throw new WritError('invalid', `the manifest holds ${twice} twice`);
  return placed;
}

export function targetOf({ apiVersion, kind, metadata }: KubeObject): {
  namespace: string;
  kind: string;
  name: string;
} {
  return {
    namespace: metadata.namespace ?? NO_NAMESPACE,
    kind: spell({ kind, ...splitApiVersion(apiVersion) }),
    name: metadata.name,
  };
}

/** The custom resource definition, among these objects, that defines this one's kind. */
export function definitionOf({ apiVersion, kind }: KubeObject, objects: readonly KubeObject[]): Definition | undefined {
  return objects
    .filter((each) => each.kind === 'CustomResourceDefinition')
    .map(({ spec }) => spec as Definition | undefined)
    .find((spec) => spec?.names?.kind === kind && spec.group === splitApiVersion(apiVersion).group);
}

async function parseYaml(text: string): Promise<Json[]> {
  return (await parseDocuments(text)).map((document) => {
    const [error] = document.errors;
    // The lines after the first quote the manifest, which may be a Secret.
    if (error) throw new WritError('invalid', `the manifest is not valid YAML: ${error.message.split(/:?\n/)[0]}`);
    try {
      return document.toJS();
    } catch (cause) {
      throw new WritError('invalid', `the manifest is not valid YAML: ${(cause as Error).message}`, { cause });
    }
  });
}

function unwrapped(value: Json): Json[] {
  if (Array.isArray(value)) return value.flatMap(unwrapped);
  if (isObject(value) && String(value.kind).endsWith('List') && Array.isArray(value.items))
    return unwrapped(value.items);
  return value === null ? [] : [value];
}

function checked(value: Json, index: number): KubeObject {
  const subject = `object ${index + 1} of the manifest`;
  if (!isObject(value)) {
    throw new WritError('invalid', `${subject} is not a map`, {
      hint: 'The manifest is the YAML itself, not a path. Read a file with a `files read` step, and pass its content.',
    });
  }
  const { name, namespace } = isObject(value.metadata) ? value.metadata : { name: null, namespace: null };
  const fields = {
    apiVersion: value.apiVersion,
    kind: value.kind,
    'metadata.name': name,
    'metadata.namespace': namespace || 'unset',
  };
  const [lacking] = Object.entries(fields).find(([, text]) => typeof text !== 'string' || text === '') ?? [];
  if (lacking) throw new WritError('invalid', `${subject} needs ${lacking}, as text`);
  return value as KubeObject;
}

/** How a diff or an error names an object. */
export function subjectOf(object: KubeObject, context?: string): string {
  const target = targetOf(object);
  return resourceOf({ context, ...target }) ?? `${target.kind}/${target.name}`;
}
