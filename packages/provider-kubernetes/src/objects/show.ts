import type { Change } from '@writ/engine-api';
import { isObject } from '@writ/kernel';
import { type KubeObject, LAST_APPLIED } from './api.ts';

const HIDDEN = '(hidden)';
/** The controller counts it up a moment after each rollout starts. */
const REVISION = 'deployment.kubernetes.io/revision';

/** An object as a step's output, which is journaled: no field ownership, and no Secret's values. */
export function shown(object: KubeObject): KubeObject {
  const { managedFields, ...metadata } = object.metadata;
  return concealed({ ...object, metadata: metadata as KubeObject['metadata'] });
}

/** The difference between two states of an object, apart from what the server changes by itself. */
export async function changeOf(
  subject: string,
  before: KubeObject | null,
  after: KubeObject | null,
): Promise<Change[]> {
  const { stringify } = await import('yaml');
  const text = (object: KubeObject | null, earlier?: KubeObject | null) =>
    object &&
    stringify(concealed(declared(object), earlier), {
      sortMapEntries: true,
      lineWidth: 0,
      aliasDuplicateObjects: false,
    });
  const change = { subject, before: text(before), after: text(after, before) };
  return change.before === change.after ? [] : [change];
}

/** An object without what the server sets by itself. */
export function declared({ status, metadata, ...object }: KubeObject): KubeObject {
  const { managedFields, resourceVersion, generation, uid, creationTimestamp, annotations = {}, ...kept } = metadata;
  const { [LAST_APPLIED]: copy, [REVISION]: revision, ...notes } = annotations;
  return {
    ...object,
    metadata: { ...kept, ...(Object.keys(notes).length > 0 && { annotations: notes }) },
  } as KubeObject;
}

function concealed(object: KubeObject, earlier?: KubeObject | null): KubeObject {
  if (object.kind !== 'Secret' || object.apiVersion !== 'v1') return object;
  const hide = (field: string) => {
    const [values, old] = [object[field], earlier?.[field]];
    if (values === undefined) return {};
    const mask = (key: string, value: unknown) =>
      isObject(old) && key in old && old[key] !== value ? '(hidden, changed)' : HIDDEN;
    return {
      [field]: isObject(values)
        ? Object.fromEntries(Object.entries(values).map(([key, value]) => [key, mask(key, value)]))
        : HIDDEN,
    };
  };
  const { annotations } = object.metadata;
  const masked = annotations?.[LAST_APPLIED] && { annotations: { ...annotations, [LAST_APPLIED]: HIDDEN } };
  return { ...object, metadata: { ...object.metadata, ...masked }, ...hide('data'), ...hide('stringData') };
}
