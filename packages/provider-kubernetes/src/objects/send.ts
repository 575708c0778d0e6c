import { WritError } from '@writ/kernel';
import { asIfInherited, inherit, isAppliedByKubectl, KUBECTL_MANAGERS } from './adopt.ts';
import { FIELD_MANAGER, type KubeObject, UNDO_MANAGER } from './api.ts';
import { bodyOf, stringKeysOf } from './body.ts';
import type { Rest } from './discovery.ts';
import { subjectOf } from './manifest.ts';

export interface Applying {
  readonly url: string;
  readonly object: KubeObject;
  readonly before: KubeObject | null;
  readonly force?: boolean;
  readonly adopt?: boolean;
  /** Its namespace may be missing. */
  readonly mayLack?: boolean;
}

type Conflict = { reason?: string; message?: string; field?: string };
type Refusal = { message?: string; details?: { causes?: Conflict[] } };
type Sent = { readonly after: KubeObject; readonly adopts: boolean };

/** What the object would become. */
export async function tryObject(call: Rest, applying: Applying): Promise<KubeObject> {
  const { after, adopts } = await send(call, applying, true);
  return asIfInherited(after, applying.before, adopts);
}

export async function applyObject(call: Rest, applying: Applying): Promise<KubeObject> {
  const { url, before } = applying;
  // Tried first, so that a manifest that is refused leaves kubectl's fields with kubectl.
  const adopts = isAppliedByKubectl(before) && (await send(call, applying, true)).adopts;
  if (before) await inherit(call, url, before, adopts);
  return (await send(call, applying, false)).after;
}

async function send(call: Rest, applying: Applying, dryRun: boolean): Promise<Sent> {
  const { url, object, force, adopt, mayLack } = applying;
  const { status, body } = await call({
    method: 'PATCH',
    url,
    headers: { 'content-type': 'application/apply-patch+yaml' },
    query: { fieldManager: FIELD_MANAGER, fieldValidation: 'Strict', force, dryRun: dryRun ? 'All' : undefined },
    body: bodyOf(object),
    accept: [409, 500, ...(mayLack ? [404] : [])],
  });
  if (status < 400) return { after: body as KubeObject, adopts: adopt === true };
  if (status === 404) return { after: object, adopts: false };
  const { message = `the server answered ${status}`, details } = (body ?? {}) as Refusal;
  const failed = `${subjectOf(object)} cannot be applied: ${message}`;
  if (status === 500) throw serverFailure(failed, object, !dryRun);

  const conflicts = details?.causes?.filter(({ reason }) => reason === 'FieldManagerConflict') ?? [];
  if (conflicts.length === 0 || force) throw new WritError('conflict', failed, { status });
  // The server counts Writ's own scale and undo as another manager's work. And `stringData` overwrites any key.
  const overwritten = stringKeysOf(object).map((key) => `.data.${key}`);
  const foreign = conflicts.filter(
    (each) => !isWith(each, [FIELD_MANAGER, UNDO_MANAGER]) && !overwritten.includes(each.field ?? ''),
  );
  const adopts = adopt ?? foreign.length > 0;
  if (foreign.every((each) => adopts && isWith(each, KUBECTL_MANAGERS)))
    return send(call, { ...applying, force: true, adopt: adopts }, dryRun);
  const hint = 'Leave those fields out of the manifest, or take them over with force=true';
  throw new WritError('conflict', failed, { status, hint });
}

function isWith({ message }: Conflict, managers: readonly string[]): boolean {
  return managers.some((manager) => message?.startsWith(`conflict with "${manager}"`));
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
