import type { Provider } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { findOperation, findProvider } from '@writ/runtime';
import * as z from 'zod';
import { answer } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { capabilityCalls } from './capabilities.ts';
import { listing } from './listing.ts';

const SEARCH_LIMIT = 30;

export function operationCalls(assembly: Assembly): Pick<Writ, 'search' | 'providers' | 'operations' | 'operation'> {
  const { project } = assembly;
  return {
    search: (request) =>
      answer(async () => {
        const listed = request.provider === undefined ? await capabilityCalls(assembly).list() : undefined;
        if (listed?.error) throw WritError.from(listed.error);
        return (await import('./search.ts')).search(await project(), listed?.data.capabilities ?? [], request);
      }),

    providers: () =>
      answer(async () => {
        const { providers } = (await project()).parts;
        return { providers: [...providers.values()].map(({ name, summary }) => ({ name, summary })) };
      }),

    operations: ({ provider, search, limit } = {}) =>
      answer(async () => {
        const { providers } = (await project()).parts;
        const chosen = provider === undefined ? [...providers.values()] : [findProvider(providers, provider)];
        const words = search?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
        const found = (await Promise.all(chosen.map((each) => matches(each, words, provider !== undefined))))
          .flat()
          .sort((a, b) => a.rank - b.rank);
        const page = found.slice(0, limit ?? (words.length > 0 ? SEARCH_LIMIT : undefined));
        const operations = page.map(async ({ provider, name }) =>
          listing(await findOperation(providers, provider, [name])),
        );
        return { operations: await Promise.all(operations), total: found.length };
      }),

    operation: ({ name }) =>
      answer(async () => {
        const [provider = '', ...words] = name.trim().split(/\s+/);
        const found = await findOperation((await project()).parts.providers, provider, words);
        const { why, effect, recovery = 'none', positionals = [], params, output } = found.operation;
        return {
          ...listing(found),
          why,
          recovery: effect === 'read' ? null : typeof recovery === 'object' ? 'probe' : recovery,
          positionals,
          params: jsonSchema(params, 'input'),
          output: jsonSchema(output, 'output'),
        };
      }),
  };
}

/** Written operations come first, then matches in the name, then shorter names. */
async function matches(provider: Provider, words: readonly string[], isNamed: boolean) {
  // A provider that has only a catalogue would otherwise seem to have no operations.
  const listsAll = words.length > 0 || (isNamed && provider.operations.length === 0);
  const listed = listsAll ? ((await provider.catalogue?.())?.entries ?? []) : [];
  return [...provider.operations, ...listed].flatMap(({ name, summary }, index) => {
    const full = `${provider.name} ${name}`.toLowerCase();
    if (!words.every((word) => `${full} ${summary.toLowerCase()}`.includes(word))) return [];
    const misses = words.filter((word) => !full.includes(word)).length;
    const rank = words.length > 0 ? (index < provider.operations.length ? 0 : 10_000) + misses * 1000 + name.length : 0;
    return [{ provider: provider.name, name, rank }];
  });
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonObject {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest as JsonObject;
}
