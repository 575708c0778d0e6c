import { WritError } from '@writ/kernel';
import type { Kind } from './kinds.ts';

export function apiPath({ group, version }: Pick<Kind, 'group' | 'version'>): string {
  return group ? `/apis/${segment(group)}/${segment(version)}` : `/api/${segment(version)}`;
}

/** Without a namespace, the objects of all namespaces. */
export function collectionPath(kind: Kind, namespace: string | undefined): string {
  const scope = kind.namespaced && namespace !== undefined ? `/namespaces/${segment(namespace)}` : '';
  return `${apiPath(kind)}${scope}/${segment(kind.plural)}`;
}

export function objectPath(kind: Kind, namespace: string | undefined, name: string): string {
  return `${collectionPath(kind, namespace ?? 'default')}/${segment(name)}`;
}

/** Kubernetes allows none of these in a name, and each could address something else. */
function segment(text: string): string {
  if (/^\.{0,2}$|[/%]/.test(text))
    throw new WritError('invalid', `${JSON.stringify(text)} cannot be a Kubernetes name`);
  return encodeURIComponent(text.toWellFormed());
}
