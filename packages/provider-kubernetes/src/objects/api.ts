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

/** The owner that the server records for the fields that Writ sets. */
export const FIELD_MANAGER = 'writ';

const PAGE_SIZE = 500;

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
    const { body } = await call({ method: 'GET', url, query: { ...query, ...paging } });
    const page = body as { items?: KubeObject[] | null; metadata?: { continue?: string } };
    for (const item of page.items ?? []) objects.push(item);
    token = page.metadata?.continue;
  } while (token && objects.length < limit);
  return objects.slice(0, limit);
}

export async function patchObject(call: Rest, url: string, type: 'merge' | 'json', body: Json): Promise<KubeObject> {
  const headers = { 'content-type': `application/${type}-patch+json` };
  return (await call({ method: 'PATCH', url, headers, query: { fieldManager: FIELD_MANAGER }, body }))
    .body as KubeObject;
}
