import type { Reversal } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { FIELD_MANAGER, type KubeObject, readObject, UNDO_MANAGER } from '../objects/api.ts';
import type { Rest } from '../objects/discovery.ts';
import { declared } from '../objects/show.ts';
import { fieldChanges, isSame, patchBack, valueAt } from './patch.ts';

/** One object, without what the server sets by itself, before a write and after it. Null stands for none. */
export type ObjectChange = {
  readonly subject: string;
  readonly url: string;
  readonly was: KubeObject | null;
  readonly will: KubeObject | null;
};

/** Deleting one of these takes more with it than the object, so no undo makes or removes one. */
const HOLDERS: Readonly<Record<string, string>> = {
  Namespace: 'all that is in it',
  CustomResourceDefinition: 'every object of its kind',
  PersistentVolumeClaim: 'its data',
  PersistentVolume: 'its data',
};
const NO_PERSON = [FIELD_MANAGER, UNDO_MANAGER, 'kube-controller-manager', 'kube-scheduler', 'k3s'];
const MASKED = 'undoing it takes a secret, which Writ does not keep';

const isMasked = (value: Json) => JSON.stringify(value).includes('[secret ');
const left = (subject: string, reason: string): Reversal => ({ subject, state: 'left', reason });
const ready = (subject: string, operation: string, perform: () => Promise<unknown>): Reversal => ({
  subject,
  state: 'ready',
  action: { operation, effect: 'write', resource: subject },
  perform,
});

/** `seen` is the object as the write's output has it, if the write came to its end. */
export async function inspectObject(call: Rest, change: ObjectChange, seen?: KubeObject): Promise<Reversal> {
  const now = await readObject(call, change.url);
  if (!change.will) return inspectDeleted(call, change, now);
  return change.was ? inspectChanged(call, change, now) : inspectCreated(call, change, now, seen);
}

/** Only the fields that the write changed go back, all or none. */
function inspectChanged(call: Rest, { subject, url, was, will }: ObjectChange, now: KubeObject | null): Reversal {
  if (!now) return left(subject, 'somebody has deleted it since');
  const changes = fieldChanges(was, will);
  if (isMasked(changes)) return left(subject, MASKED);
  const pending = changes.filter(({ path, from }) => !isSame(valueAt(now, path), from));
  if (pending.length === 0) return { subject, state: 'undone' };
  const foreign = pending.find(({ path, to }) => !isSame(valueAt(now, path), to));
  if (foreign) return left(subject, `somebody has changed its ${foreign.path.join('.')} since`);
  return ready(subject, 'apply', async () => {
    // Its controller writes the status all the time, so the version to insist on is read at the last moment.
    for (let [object, tries] = [now, 1]; ; tries++) {
      const patch = patchBack(pending);
      const metadata = { ...(patch.metadata as JsonObject), resourceVersion: object.metadata.resourceVersion ?? null };
      const headers = { 'content-type': 'application/merge-patch+json' };
      const request = {
        method: 'PATCH',
        url,
        headers,
        query: { fieldManager: UNDO_MANAGER },
        body: { ...patch, metadata },
      } as const;
      if ((await call({ ...request, accept: tries < TRIES ? [409] : [] })).status !== 409) return;
      const latest = await readObject(call, url);
      if (latest && pending.every(({ path, to }) => isSame(valueAt(latest, path), to))) object = latest;
    }
  });
}

const TRIES = 5;

function inspectCreated(
  call: Rest,
  { subject, url, will }: ObjectChange,
  now: KubeObject | null,
  seen?: KubeObject,
): Reversal {
  if (!now || now.metadata.deletionTimestamp) return { subject, state: 'undone' };
  if (HOLDERS[now.kind]) return left(subject, `deleting it would delete ${HOLDERS[now.kind]}`);
  const { uid = null, resourceVersion, managedFields } = now.metadata;
  if (seen && seen.metadata.uid !== uid) return left(subject, 'somebody has made it again since');
  const editor = ((managedFields ?? []) as { manager: string; subresource?: string }[]).find(
    ({ manager, subresource }) => subresource !== 'status' && !NO_PERSON.includes(manager),
  );
  if (editor) return left(subject, `${editor.manager} has changed it since`);
  // Another run of Writ's writes under the same name. An output hides a Secret's values.
  const isUntouched =
    !seen ||
    seen.metadata.resourceVersion === resourceVersion ||
    (now.kind === 'Secret' ? isSame(now.data ?? null, will?.data ?? null) : isSame(declared(now), declared(seen)));
  if (!isUntouched) return left(subject, 'somebody has changed it since');
  const body = { propagationPolicy: 'Background', preconditions: { uid } };
  return ready(subject, 'delete', () => call({ method: 'DELETE', url, body, accept: [404] }));
}

function inspectDeleted(call: Rest, { subject, url, was }: ObjectChange, now: KubeObject | null): Reversal {
  if (!was) return { subject, state: 'undone' };
  if (HOLDERS[was.kind]) return left(subject, `making it again would not bring back ${HOLDERS[was.kind]}`);
  if (was.metadata.ownerReferences) return left(subject, "it is its owner's to make again");
  if (isMasked(was)) return left(subject, MASKED);
  if (now?.metadata.deletionTimestamp) return left(subject, 'it is still being deleted');
  if (now)
    return isSame(declared(now), was)
      ? { subject, state: 'undone' }
      : left(subject, 'somebody has made it again since');
  const collection = url.slice(0, url.lastIndexOf('/'));
  return ready(subject, 'apply', () =>
    call({ method: 'POST', url: collection, query: { fieldManager: UNDO_MANAGER }, body: was }),
  );
}
