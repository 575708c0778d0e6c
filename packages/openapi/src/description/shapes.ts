import type { Route, Table, Types } from '../table/route.ts';

type Shaped = Pick<Table, 'routes' | 'shapes'>;

/** Descriptions spell out the same object many times. This keeps one of each. */
export function mergeShapes({ routes, shapes }: Shaped): Shaped {
  const first = new Map<string, string>();
  const twins = new Map<string, string>();
  for (const [name, fields] of Object.entries(shapes)) {
    const text = JSON.stringify(fields);
    const twin = first.get(text);
    if (twin) twins.set(name, twin);
    else first.set(text, name);
  }
  if (twins.size === 0) return { routes, shapes };

  const rename = (type: string) => type.replace(/^#(\w+)/, (_, name) => `#${twins.get(name) ?? name}`);
  const renameAll = (types: Types) => Object.fromEntries(Object.entries(types).map(([key, t]) => [key, rename(t)]));
  const renameIn = (route: Route): Route => ({
    ...route,
    ...Object.fromEntries(TYPE_LISTS.flatMap((key) => (route[key] ? [[key, renameAll(route[key])]] : []))),
    ...Object.fromEntries(TYPES.flatMap((key) => (route[key] ? [[key, rename(route[key])]] : []))),
  });
  const kept = [...first.values()].map((name) => [name, renameAll(shapes[name] ?? {})]);
  return { routes: routes.map(renameIn), shapes: Object.fromEntries(kept) };
}

const TYPE_LISTS = ['ids', 'query', 'headers', 'body'] as const;
const TYPES = ['data', 'output'] as const;
