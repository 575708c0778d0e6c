import type { Operation, Reach } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import { fieldOf, typeOf } from '../registry/params.ts';

/** Stands for a value that only the run can tell. */
export const UNKNOWN: unique symbol = Symbol('unknown');

export type Params = { readonly [name: string]: Json | typeof UNKNOWN };

export const unknownIn = (params: Params): string[] => Object.keys(params).filter((name) => params[name] === UNKNOWN);

export function knownOf(params: Params): JsonObject {
  if (unknownIn(params).length === 0) return params as JsonObject;
  return Object.fromEntries(Object.entries(params).filter(([, value]) => value !== UNKNOWN)) as JsonObject;
}

export type Extent = { readonly reach: Reach; readonly resource: string | undefined };

export async function extentOf(operation: Operation, params: JsonObject): Promise<Extent> {
  return { reach: (await operation.reach?.(params)) ?? {}, resource: operation.resource?.(params) };
}

/**
 * As much of what an operation touches as its unknown values cannot change. The row is asked twice, without them and
 * with a filler for each, and a resource or path counts only if both answers hold it.
 */
export async function certainExtent(operation: Operation, params: Params): Promise<Extent> {
  const known = knownOf(params);
  const fillers = unknownIn(params).map((name) => [name, fillerFor(operation, name)]);
  const [without, filled] = await Promise.all([
    askGently(operation, known),
    askGently(operation, { ...known, ...Object.fromEntries(fillers) }),
  ]);
  const named = new Set(namesIn(filled));
  const certain = (name: string | undefined) => (named.has(name) ? name : undefined);
  const { actions, paths = {}, ...rest } = without.reach;
  return {
    reach: {
      ...rest,
      actions: actions?.map((action) => ({ ...action, resource: certain(action.resource) })),
      paths: { read: paths.read?.filter(certain), write: paths.write?.filter(certain) },
    },
    resource: certain(without.resource),
  };
}

function fillerFor(operation: Operation, name: string): Json {
  const field = fieldOf(operation, name);
  const fillers: Record<string, Json> = { array: [name], record: {}, object: {}, boolean: true, number: 1 };
  return fillers[field ? typeOf(field) : ''] ?? name;
}

function namesIn({ resource, reach: { actions = [], paths = {} } }: Extent) {
  return [resource, ...actions.map((each) => each.resource), ...(paths.read ?? []), ...(paths.write ?? [])];
}

/** A row may throw when it has too few parameters. */
async function askGently(operation: Operation, params: JsonObject): Promise<Extent> {
  const ask = <T>(question: () => T) => (async () => question())().catch(() => undefined);
  return {
    reach: (await ask(() => operation.reach?.(params))) ?? {},
    resource: await ask(() => operation.resource?.(params)),
  };
}
