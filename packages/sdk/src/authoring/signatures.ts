import type { Operation, Provider } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';

/** The written operations, then those of the catalogue. */
export async function allOperations(provider: Provider): Promise<Operation[]> {
  const catalogue = await provider.catalogue?.();
  const written = new Set(provider.operations.map(({ name }) => name));
  const listed = catalogue?.entries.flatMap(({ name }) => (written.has(name) ? [] : (catalogue.get(name) ?? [])));
  return [...provider.operations, ...(listed ?? [])];
}

export function paramsSchemaOf({ params }: Operation): JsonObject {
  return z.toJSONSchema(params, { io: 'input', unrepresentable: 'any' }) as JsonObject;
}
