import type { Json } from '@writ/kernel';
import type { loadRouteFinder } from '@writ/provider-github';
import { literalOf, type Text, toTemplate } from '../text/text.ts';
import { asText, asValues, mark, type Pair, unmark } from '../text/words.ts';
import { type Action, operation, type Request } from './action.ts';

export type FindRoute = Awaited<ReturnType<typeof loadRouteFinder>>;
type Found = NonNullable<ReturnType<FindRoute>>;
type Parameter = Found['parameters'][number];

const PAGE = { usual: 30, notifications: 50, largest: 100 };
/** Values that hold nothing to percent-encode. */
const NEEDS_NO_ENCODING = /^(repo|owner|org|username|enterprise)$|_(id|number|slug)$|sha$/;

/** The operation of GitHub's catalogue that sends this request, if one can send all of it and serve each pointer. */
export function nameRequest(
  request: Request,
  { find, pointers, warn }: { find: FindRoute; pointers: readonly string[]; warn: (message: string) => void },
): Action | undefined {
  const url = readUrl(request.path);
  const found =
    url &&
    readings(url.segments)
      .map((each) => find(request.method, each))
      .find(Boolean);
  if (!url || !found || found.route.binary || found.route.data) return undefined;
  const { route, parameters } = found;
  const items = typeof route.list === 'string' ? route.list : undefined;
  if (items && pointers.some((pointer) => pointer.split('/')[1] !== items)) return undefined;

  const inPath = parameters.flatMap(({ wire, value }) =>
    value === undefined
      ? []
      : { name: wire, value: unmark(value.replace(`/${REST}`, ''), request.path), isJson: false },
  );
  // The original puts the fields of every DELETE in the query, even those that GitHub describes in the body.
  const movesToBody = request.method === 'DELETE' && !!route.body && request.pairs.length > 0;
  const given = [
    ...inPath.map((pair) => ['path', pair] as const),
    ...url.query.map((pair) => ['query', pair] as const),
    ...request.pairs.map((pair) => [movesToBody ? 'body' : request.place, pair] as const),
  ];
  const params: Record<string, Json> = {};
  for (const [place, pair] of given) {
    const parameter = parameters.find((each) => each.place === place && each.wire === pair.name);
    const isSize = route.list && place === 'query' && pair.name === 'per_page';
    const value = isSize ? limitOf(pair.value) : parameter && valueFor(parameter, pair);
    if (value === undefined) return undefined;
    params[parameter?.name ?? 'limit'] = value;
  }
  if (parameters.some(({ name, type }) => type.endsWith('!') && !(name in params))) return undefined;
  // Writ's lists read every page, and the original's files rely on getting one.
  if (route.list) params.limit ??= route.path.endsWith('/notifications') ? PAGE.notifications : PAGE.usual;

  if (movesToBody) warn(`"github ${route.name}" sends its fields in the body, as GitHub asks, and not in the query`);
  for (const { name, value } of [...inPath, ...url.query]) {
    if (literalOf(value) !== undefined || NEEDS_NO_ENCODING.test(name) || name === 'per_page') continue;
    warn(`"github ${route.name}" encodes its ${name} itself: give ${toTemplate(value)} without percent-encoding`);
  }
  return {
    ...operation('github', route.name, params),
    ...(items && { point: (root, keys) => ({ root, keys: keys.slice(1) }) }),
  };
}

function readUrl(path: Text): { segments: string[]; query: Pair[] } | undefined {
  const [, plain, search] = /^\/?([^?#]+)(?:\?([^#]*))?$/.exec(mark(path) ?? '') ?? [];
  const query = [...new URLSearchParams(search)].map(([name, value]) => ({
    name,
    value: unmark(value, path),
    isJson: false,
  }));
  if (plain === undefined || new Set(query.map(({ name }) => name)).size < query.length) return undefined;
  try {
    const segments = plain === '/' ? [] : plain.split('/').map(decodeURIComponent);
    return segments.some((segment) => /^\.{0,2}$/.test(segment)) ? undefined : { segments, query };
  } catch {
    return undefined;
  }
}

/** Stands for the second half of an `owner/name` that one input holds. */
const REST = '\uE001';

/** The ways to read a path, the likelier first. */
function readings(segments: readonly string[]): (readonly string[])[] {
  const [first, owner = '', name = '', ...rest] = segments;
  const isSpliced = (segment: string) => segment.includes('\uE000');
  if (first !== 'repos' || !isSpliced(owner) || isSpliced(name)) return [segments];
  return [[first, owner, REST, ...segments.slice(2)], ...(rest.length > 0 ? [segments] : [])];
}

function limitOf(size: Text): Json | undefined {
  const literal = literalOf(size);
  if (literal === undefined) return toTemplate(size);
  return /^[1-9]\d*$/.test(literal) ? Math.min(Number(literal), PAGE.largest) : undefined;
}

/** Undefined if the parameter does not take the value. */
function valueFor({ type, schema, place }: Parameter, pair: Pair): Json | undefined {
  const text = asText([pair])[pair.name];
  const guess = () => asValues([pair])[pair.name];
  if (literalOf(pair.value) !== undefined) {
    const choices = place === 'body' ? [guess(), text] : [text, /^\d{16}/.test(String(text)) ? text : guess()];
    return choices.find((choice) => schema.safeParse(choice).success);
  }
  if (!pair.isJson && /\[]|^(object|#)/.test(type)) return undefined;
  return place === 'body' && type.startsWith('json') ? guess() : text;
}
