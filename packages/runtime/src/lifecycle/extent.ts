import type { Operation, Reach } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { fieldOf, isRequired } from '../providers/params.ts';

type Asked = { readonly operation: Operation; readonly params: JsonObject; readonly awaited?: readonly string[] };
type Extent = { readonly reach: Reach; readonly resource: string | undefined };

/** What an operation touches. While parameters are awaited, only as much of that as their values cannot change. */
export async function extentOf({ operation, params, awaited }: Asked): Promise<Extent> {
  if (!awaited) return { reach: (await operation.reach?.(params)) ?? {}, resource: operation.resource?.(params) };

  // A row takes an absent positional for its default, and spells an absent required one as `undefined`.
  const hasDefault = awaited.some((name) => {
    const field = fieldOf(operation, name);
    return field && !isRequired(field) && operation.positionals?.includes(name);
  });
  const certain = (name: string | undefined) => (hasDefault || name?.includes('undefined') ? undefined : name);
  const { actions, paths = {}, ...rest } = (await unlessThrown(() => operation.reach?.(params))) ?? {};
  return {
    reach: {
      ...rest,
      actions: actions?.map((action) => ({ ...action, resource: certain(action.resource) })),
      paths: { read: paths.read?.filter(certain), write: paths.write?.filter(certain) },
    },
    resource: certain(await unlessThrown(() => operation.resource?.(params))),
  };
}

async function unlessThrown<T>(ask: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await ask();
  } catch {
    return undefined;
  }
}
