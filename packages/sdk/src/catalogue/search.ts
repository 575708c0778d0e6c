import { findOperation, findProvider } from '@writ/runtime';
import type { CapabilityListing, SearchResults } from '../api/replies.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Project } from '../assembly/assembly.ts';
import { operationsOf } from '../search/candidates.ts';
import { rank } from '../search/rank.ts';
import { listing } from './listing.ts';

const RESULTS = 10;

/** Ranks these capabilities and the project's operations together. */
export async function search(
  { parts: { providers, env } }: Project,
  capabilities: readonly CapabilityListing[],
  { query, provider, limit = RESULTS }: RequestOf<'search'>,
): Promise<SearchResults> {
  const chosen = provider === undefined ? [...providers.values()] : [findProvider(providers, provider)];
  const candidates = [
    ...(await operationsOf(chosen, query, env)),
    ...capabilities.map((each) => ({ name: each.name, summary: each.description ?? '', weight: 1, capability: each })),
  ];
  const { found, isPartial } = rank(candidates, query);
  const page = found.slice(0, limit);
  const operations = page
    .filter((each) => 'operation' in each)
    .map(async ({ provider, operation, alsoIn }) => ({
      ...listing(await findOperation(providers, provider, [operation])),
      ...(alsoIn.length > 0 && { alsoIn }),
    }));
  const wayOn =
    provider === undefined
      ? `Name a thing and a verb, such as "close issue", or list a provider: ${[...providers.keys()].join(', ')}.`
      : `Try other words, or search every provider: writ --help WORDS`;
  return {
    ranked: page.map(({ name }) => name),
    capabilities: page.flatMap((each) => ('capability' in each ? [each.capability] : [])),
    operations: await Promise.all(operations),
    total: found.filter((each) => 'operation' in each).length,
    hint: isPartial ? `Nothing matches ${page.length > 0 ? 'most of ' : ''}those words. ${wayOn}` : undefined,
  };
}
