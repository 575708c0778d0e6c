import type { RestRequest } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { Rest } from './discovery.ts';

export type KubeObject = JsonObject & {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: JsonObject & {
    readonly name: string;
    readonly namespace?: string;
    readonly uid?: string;
    readonly generation?: number;
    readonly annotations?: Readonly<Record<string, string>>;
  };
};

type Page = { items?: KubeObject[] | null; metadata?: { continue?: string } };

/** The owner that the server records for the fields that Writ sets. */
export const FIELD_MANAGER = 'writ';

/** The owner of the fields that an undo has put back, until the next apply inherits them. */
export const UNDO_MANAGER = 'writ-undo';

/** The label of the objects that were applied as a set. */
export const SET_LABEL = 'writ/set';

/** kubectl keeps a whole copy of the object here, a Secret's values included. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const PAGE_SIZE = 500;
const GONE = 410;

export async function readObject(call: Rest, url: string): Promise<KubeObject | null> {
  const { status, body } = await call({ method: 'GET', url, accept: [404] });
  return status === 404 ? null : (body as KubeObject);
}

export async function mustReadObject(call: Rest, url: string): Promise<KubeObject> {
  return (await call({ method: 'GET', url })).body as KubeObject;
}

/** Every page. A page can be short, or empty, and still have a successor. */
export async function listObjects(
  call: Rest,
  url: string,
  query: RestRequest['query'],
  limit = Number.POSITIVE_INFINITY,
): Promise<KubeObject[]> {
  const objects: KubeObject[] = [];
  let token: string | undefined;
  do {
    const paging = { limit: Math.min(PAGE_SIZE, limit - objects.length), continue: token };
    const reply = await call({ method: 'GET', url, query: { ...query, ...paging }, accept: token ? [GONE] : [] });
    // The snapshot behind the pages has expired. A list in one piece is the only one that cannot meet that again.
    if (reply.status === GONE) return itemsOf((await call({ method: 'GET', url, query })).body).slice(0, limit);
    for (const item of itemsOf(reply.body)) objects.push(item);
    token = (reply.body as Page).metadata?.continue;
  } while (token && objects.length < limit);
  return objects.slice(0, limit);
}

const itemsOf = (page: Json) => (page as Page).items ?? [];

export async function patchObject(call: Rest, url: string, type: 'merge' | 'json', body: Json): Promise<KubeObject> {
  const headers = { 'content-type': `application/${type}-patch+json` };
  return (await call({ method: 'PATCH', url, headers, query: { fieldManager: FIELD_MANAGER }, body }))
    .body as KubeObject;
}
