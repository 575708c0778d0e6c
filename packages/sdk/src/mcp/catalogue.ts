import { success } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import type { Context } from './tool.ts';

/** With no question, it lists one provider's operations, or else the capabilities and the providers. */
export async function search(
  writ: Writ,
  { query = '', provider }: { readonly query?: string; readonly provider?: string },
): Promise<Envelope<unknown>> {
  if (query.trim()) return writ.search({ query, provider });
  if (provider !== undefined) return writ.operations({ provider });
  const [listed, found] = await Promise.all([writ.list(), writ.providers()]);
  if (!listed.ok) return listed;
  return found.ok ? success({ ...listed.data, ...found.data }) : found;
}

/** An operation's name is its provider's and at least one more word. A provider's alone gives its operations. */
export async function describe({ writ, caller }: Context, name: string): Promise<Envelope<unknown>> {
  if (/^[\w-]+ +\S/.test(name) && !/\.(md|ya?ml)$/i.test(name)) return writ.operation({ name });
  const described = await writ.describe({ name, ...caller });
  if (described.ok || described.error.position) return described;
  const listed = await writ.operations({ provider: name });
  return listed.ok ? listed : described;
}
