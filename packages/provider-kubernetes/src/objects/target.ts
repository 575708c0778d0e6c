import { sha256, WritError } from '@writ/kernel';
import * as z from 'zod';
import { mustFindKind, type Rest } from './discovery.ts';
import { type Kind, NO_NAMESPACE, spell } from './kinds.ts';
import { objectPath } from './paths.ts';

export const placeParams = () => ({
  context: z.string().min(1).optional().describe('A context of the kubeconfig. Default: its current one'),
  namespace: z
    .string()
    .regex(/^[a-z0-9-]{1,63}$/, 'must be a namespace name')
    .optional()
    .describe("Default: the context's, else `default`"),
});

export const targetParams = () => ({
  kind: z.string().min(1).describe('A kind, its plural or its short name; or KIND/NAME'),
  name: z.string().min(1).optional().describe('Needed unless `kind` holds it'),
  ...placeParams(),
});

export type Target = { context?: string; namespace?: string; kind?: string; name?: string };

/** What every row of the table shares. */
export const viaApi = {
  transport: 'rest',
  why: 'the API gives typed errors and dry runs, and needs no kubectl',
} as const;

/** `context/namespace/kind/name`. If a part is not known, policy applies every rule that might restrict it. */
export function resourceOf({ context, namespace, kind, name }: Target): string | undefined {
  // A namespace counts as lying within itself, so that a rule on `prod/web/*` guards `web` too.
  const parts = [context, kind === 'namespace' ? (name === '*' ? NO_NAMESPACE : name) : namespace, kind, name];
  return parts.every(Boolean) ? parts.join('/') : undefined;
}

export function splitTarget({ kind, name }: { kind: string; name?: string }): { kind: string; name?: string } {
  const [word = '', inline] = kind.split(/\/(.*)/s);
  if (inline !== undefined && name !== undefined) {
    throw new WritError('invalid', `the object is named twice, in "${kind}" and as "${name}"`);
  }
  const either = inline ?? name;
  return { kind: word, ...(either !== undefined && { name: either }) };
}

export type Located = { readonly kind: Kind; readonly path: string; readonly label: string };

export async function locate(call: Rest, params: Target & { kind: string }): Promise<Located> {
  const { kind: word, name } = splitTarget(params);
  if (name === undefined) {
    throw new WritError('invalid', `no name was given for the ${word}`, {
      hint: `Write ${word} NAME or ${word}/NAME.`,
    });
  }
  const kind = await mustFindKind(call, word);
  return { kind, path: objectPath(kind, params.namespace, name), label: `${spell(kind)}/${name}` };
}

const anyMap = () => z.record(z.string(), z.unknown());

export const manifestParam = () =>
  z.union([z.string(), anyMap(), z.array(anyMap())]).describe('An object, a list of them, or YAML text');

export const setParam = () =>
  z.string().min(1).describe('Names the objects as one set, in which `stale` can later look');

/** A label's value is short and has few characters. Sets of one name in two namespaces are two sets. */
export const setLabel = (set: string, namespace = ''): string => sha256(`${namespace}/${set}`).slice(0, 16);
