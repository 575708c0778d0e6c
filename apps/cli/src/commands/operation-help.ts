import { type Writ, WritError } from '@writ/sdk';
import type { Reply } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { reply } from '../frame/reply.ts';
import { renderFound, renderGroups, renderOperation, renderOperations } from '../render/operations.ts';

/** A longer list is no help on a screen. */
const MOST_LISTED = 100;
const MOST_FOUND = 15;

/** The help of the operation that the words name, or the operations of that group, or those that answer the words. */
export async function explain(writ: Writ, provider: string, words: string[], mayBeName: boolean): Promise<Reply> {
  const name = [provider, ...words].join(' ');
  if (mayBeName && words.length > 0) {
    const described = await writ.operation({ name });
    if (described.ok) return reply(described, renderOperation);
  }
  if (words.length === 0) {
    return reply(await writ.operations({ provider }), ({ operations, total }) =>
      total > MOST_LISTED ? renderGroups(provider, operations) : renderOperations(provider, operations, total),
    );
  }
  const query = words.join(' ');
  if (mayBeName && words.length === 1) {
    const all = await writ.operations({ provider, search: query, limit: Number.MAX_SAFE_INTEGER });
    const group = all.data?.operations.filter((each) => each.name.startsWith(`${name} `)) ?? [];
    if (all.ok && group.length > 0) {
      const data = { operations: group, total: group.length };
      return reply({ ...all, data }, () => renderOperations(provider, group.slice(0, MOST_LISTED), group.length));
    }
  }
  const found = await writ.search({ provider, query, limit: MOST_FOUND });
  if (found.data?.total === 0)
    throw usageError(
      `${provider} has no operation that matches "${query}"`,
      provider,
      'To search every provider: writ --help WORDS.',
    );
  return reply(found, ({ operations, total, hint }) => renderOperations(provider, operations, total, hint));
}

/** The capabilities and operations, of any provider, that answer a question. */
export async function searchAll(writ: Writ, query: string): Promise<Reply> {
  const found = await writ.search({ query });
  if (found.data?.ranked.length === 0)
    throw new WritError('invalid', `no operation or capability matches "${query}"`, { hint: found.data.hint });
  return reply(found, renderFound);
}
