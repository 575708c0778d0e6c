import { isObject, type Json, WritError } from '@writ/kernel';

type Segment =
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'index'; readonly index: number }
  | { readonly kind: 'where'; readonly field: string; readonly equals: string }
  | { readonly kind: 'every' };

/** The way to one value in one document. */
export type Route = readonly (string | number)[];

export interface Assignment {
  readonly key: readonly Segment[];
  readonly value: Json;
  /** Whether to add a missing key. Undefined leaves it to the format. */
  readonly create: boolean | undefined;
}

const SEGMENT =
  /(?:^|(?<!^)\.)(?:"(?<quoted>[^"]*)"|(?<name>[^.[\]"]+))|\[(?:(?<index>\d+)|\*|"(?<bracketed>[^"]*)"|(?<field>[^=\]"]+)=(?:"(?<text>[^"]*)"|(?<bare>[^\]]*)))\]/gy;

export function parseKey(key: string): Segment[] {
  const found = [...key.matchAll(SEGMENT)];
  if (found.map(([text]) => text).join('') !== key) {
    throw new WritError('invalid', `${JSON.stringify(key)} is not a key`, {
      hint: 'Write it like a.b[0].c, a[*].b, a[name=x].b or a["x.y"].',
    });
  }
  return found.map(({ groups = {} }) => {
    const name = groups.name ?? groups.quoted ?? groups.bracketed;
    if (name !== undefined) return { kind: 'name', name };
    if (groups.index) return { kind: 'index', index: Number(groups.index) };
    return groups.field
      ? { kind: 'where', field: groups.field, equals: groups.text ?? groups.bare ?? '' }
      : { kind: 'every' };
  });
}

/** Every place that a key names. With `create`, missing names count, but never a missing list item. */
export function routesTo(data: Json | undefined, key: readonly Segment[], create: boolean): Route[] {
  const [segment, ...rest] = key;
  if (!segment) return create || data !== undefined ? [[]] : [];
  return choose(data, segment).flatMap((step) =>
    routesTo(valueAt(data, [step]), rest, create).map((route) => [step, ...route]),
  );
}

export function valueAt(data: Json | undefined, route: Route): Json | undefined {
  const [step, ...rest] = route;
  if (step === undefined) return data;
  const holds = typeof data === 'object' && data !== null && Object.hasOwn(data, step);
  return holds ? valueAt(Reflect.get(data, step), rest) : undefined;
}

/** The value wrapped in a map for each name. */
export function nest(names: Route, value: Json): Json {
  return names.reduceRight<Json>((inner, name) => ({ [name]: inner }), value);
}

function choose(data: Json | undefined, segment: Segment): Route {
  const items: readonly Json[] = Array.isArray(data) ? data : [];
  switch (segment.kind) {
    case 'name':
      return isObject(data) || data === undefined || data === null ? [segment.name] : [];
    case 'index':
      return segment.index < items.length ? [segment.index] : [];
    case 'every':
      return isObject(data) ? Object.keys(data) : [...items.keys()];
    case 'where':
      return [...items.keys()].filter((index) => {
        const field = valueAt(items[index], segment.field.split('.'));
        return field !== undefined && typeof field !== 'object' && String(field) === segment.equals;
      });
  }
}
