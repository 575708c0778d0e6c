import type { Operation, Provider } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { fieldsOf, findOperation, findProvider, isRequired, typeOf } from '@writ/runtime';
import * as z from 'zod';
import { answer } from '../api/envelope.ts';
import type { OperationListing } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';

const SEARCH_LIMIT = 30;

export function operationCalls({ project }: Assembly): Pick<Writ, 'providers' | 'operations' | 'operation'> {
  return {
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

function listing({ provider, operation }: { provider: Provider; operation: Operation }): OperationListing {
  const { fields } = fieldsOf(operation);
  const { summary, effect, transport, program = null, positionals = [] } = operation;
  const inOrder = positionals.map((name) => {
    const field = fields[name];
    const word = name.toUpperCase() + (field && typeOf(field) === 'array' ? '…' : '');
    return field && isRequired(field) ? word : `[${word}]`;
  });
  const byName = Object.entries(fields).filter(([name, field]) => isRequired(field) && !positionals.includes(name));
  const name = `${provider.name} ${operation.name}`;
  return {
    name,
    summary,
    usage: [name, ...inOrder, ...byName.map(([key]) => `${key}=`)].join(' '),
    effect,
    transport,
    program,
  };
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonObject {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest as JsonObject;
}
