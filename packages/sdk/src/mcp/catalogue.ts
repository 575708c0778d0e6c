import { success } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import type { Context } from './tool.ts';

/** Capabilities and operations that match every word. With nothing to go by, the providers stand in for the latter. */
export async function search(
  writ: Writ,
  { query = '', provider }: { readonly query?: string; readonly provider?: string },
): Promise<Envelope<unknown>> {
  if (provider !== undefined) return writ.operations({ provider, search: query });
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const [listed, found] = await Promise.all([
    writ.list(),
    words.length > 0 ? writ.operations({ search: query }) : writ.providers(),
  ]);
  if (!listed.ok) return listed;
  if (!found.ok) return found;
  const capabilities = listed.data.capabilities.filter(({ name, description }) =>
    words.every((word) => `${name} ${description ?? ''}`.toLowerCase().includes(word)),
  );
  return success({ capabilities, ...found.data });
}

/** An operation's name is its provider's and at least one more word. A provider's alone gives its operations. */
export async function describe({ writ, caller }: Context, name: string): Promise<Envelope<unknown>> {
  if (/^[\w-]+ +\S/.test(name) && !/\.(md|ya?ml)$/i.test(name)) return writ.operation({ name });
  const described = await writ.describe({ name, ...caller });
  if (described.ok || described.error.position) return described;
  const listed = await writ.operations({ provider: name });
  return listed.ok ? listed : described;
}
