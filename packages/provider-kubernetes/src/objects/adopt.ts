import { isObject, type Json, WritError } from '@writ/kernel';
import { FIELD_MANAGER, type KubeObject, LAST_APPLIED, mustReadObject, UNDO_MANAGER } from './api.ts';
import { asStored } from './body.ts';
import type { Rest } from './discovery.ts';
import { type Fields, union, without } from './fields.ts';

type Entry = { manager: string; operation: string; subresource?: string; fieldsV1: Fields };

/** The managers that `kubectl apply` writes as, without and with `--server-side`. */
export const KUBECTL_MANAGERS = ['kubectl-client-side-apply', 'kubectl'];
const TRIES = 5;

const entriesOf = (object: KubeObject | null) => (object?.metadata.managedFields ?? []) as Entry[];
const isKubectl = ({ manager, subresource }: Entry) => KUBECTL_MANAGERS.includes(manager) && !subresource;
const isUndo = ({ manager }: Entry) => manager === UNDO_MANAGER;
const isOwn = ({ manager, operation }: Entry) => manager === FIELD_MANAGER && operation === 'Apply';

export const isAppliedByKubectl = (object: KubeObject | null) => entriesOf(object).some(isKubectl);

/**
 * The entries whose fields the server would keep, though the manifest has dropped them: kubectl's, if the object is
 * adopted, an undo's, and Writ's own if it records a Secret's keys under `stringData`.
 */
function inheritedOf(object: KubeObject | null, adopts: boolean): Entry[] {
  const hasStringData = (entry: Entry) => object?.kind === 'Secret' && 'f:stringData' in entry.fieldsV1;
  return entriesOf(object).filter((entry) =>
    isOwn(entry) ? hasStringData(entry) : isUndo(entry) || (adopts && isKubectl(entry)),
  );
}

function fieldsOf({ kind }: KubeObject, { fieldsV1 }: Entry): Fields {
  const { 'f:stringData': keys, ...rest } = fieldsV1;
  return kind === 'Secret' && keys ? union([rest, { 'f:data': keys }]) : fieldsV1;
}

/** Makes Writ the owner of the inherited fields, so that its next apply removes those that it leaves out. */
export async function inherit(call: Rest, url: string, first: KubeObject, adopts: boolean): Promise<void> {
  for (let object = first, tries = 0; tries < TRIES; object = await mustReadObject(call, url), tries++) {
    const inherited = inheritedOf(object, adopts);
    if (inherited.length === 0) return;
    const merged = entriesOf(object).filter((entry) => isOwn(entry) || inherited.includes(entry));
    const own = {
      ...(merged.find(isOwn) ?? merged[0]),
      manager: FIELD_MANAGER,
      operation: 'Apply',
      fieldsV1: union(merged.map((entry) => fieldsOf(object, entry))),
    };
    const managedFields = [own, ...entriesOf(object).filter((entry) => !merged.includes(entry))];
    const { status } = await call({
      method: 'PATCH',
      url,
      headers: { 'content-type': 'application/merge-patch+json' },
      // With the version, the server refuses it if the object has changed since it was read.
      body: { metadata: { managedFields, resourceVersion: object.metadata.resourceVersion } } as Json,
      accept: [409],
    });
    if (status !== 409) return;
  }
  throw new WritError('conflict', `${first.metadata.name} kept changing while Writ adopted it`, { retryable: true });
}

/** What a dry run would have given after `inherit`, which cannot be part of one. */
export function asIfInherited(tried: KubeObject, before: KubeObject | null, adopts: boolean): KubeObject {
  const others = entriesOf(tried).filter((entry) => !isUndo(entry) && !(adopts && isKubectl(entry)));
  const kept = union(others.map((entry) => fieldsOf(tried, entry)));
  return inheritedOf(before, adopts).reduce((object, entry) => {
    // A client-side apply also owns the server's defaults, which come back when they are removed.
    const written = entry.operation === 'Apply' || isUndo(entry) ? before : lastApplied(before);
    return without(object, fieldsOf(tried, entry), kept, written) as KubeObject;
  }, tried);
}

function lastApplied(object: KubeObject | null): Json {
  try {
    const copy = JSON.parse(object?.metadata.annotations?.[LAST_APPLIED] ?? '');
    return isObject(copy) ? asStored(copy) : object;
  } catch {
    return object;
  }
}
