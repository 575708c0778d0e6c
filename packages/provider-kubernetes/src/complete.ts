import type { ProviderHost } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { restFor } from './connection/endpoint.ts';
import { loadKubeconfig, selectContext } from './connection/kubeconfig.ts';
import { type KubeObject, SET_LABEL } from './objects/api.ts';
import { findKind } from './objects/discovery.ts';
import { NO_NAMESPACE, spell } from './objects/kinds.ts';
import { placeObjects, readManifest } from './objects/manifest.ts';
import { setLabel, splitTarget } from './objects/target.ts';

/** Writes out the context, the namespace and the kind, so that one object has one spelling in policy. */
export async function complete(params: JsonObject, host: ProviderHost): Promise<JsonObject> {
  const { context, namespace: given, manifest, kind, name, set } = params as Record<string, string | undefined>;
  const selected = selectContext(await loadKubeconfig(host), context);
  const namespace = given ?? selected.namespace;
  const call = restFor(selected, host);
  const placed = { ...params, context: selected.name, namespace };
  if (manifest !== undefined) {
    const objects = await placeObjects(call, await readManifest(manifest), namespace);
    return { ...placed, manifest: set ? objects.map((object) => inSet(object, setLabel(set, namespace))) : objects };
  }
  if (kind === undefined) return placed;
  const target = splitTarget({ kind, name });
  // An earlier step may be about to define this kind. If not, the operation itself says so.
  const found = await findKind(call, target.kind);
  return {
    ...placed,
    ...target,
    ...(found && { kind: spell(found), namespace: found.namespaced ? namespace : NO_NAMESPACE }),
  };
}

const inSet = ({ metadata, ...object }: KubeObject, label: string) => ({
  ...object,
  metadata: { ...metadata, labels: { ...(metadata.labels as JsonObject), [SET_LABEL]: label } },
});
