import type { Route } from '../table/route.ts';
import { fixedSegments, wordsOf } from '../table/words.ts';
import type { Described } from './document.ts';

type Place = Pick<Route, 'method' | 'path'>;

const VERBS = { GET: 'get', HEAD: 'check', POST: 'create', PUT: 'set', PATCH: 'update', DELETE: 'delete' };

/** A group and an action, such as `issue list-labels`. It depends on no other operation, so rules on it stay true. */
export function nameOf({ operationId, tags }: Described, place: Place): string {
  const id = String(operationId ?? '');
  const tag = wordsOf(String(tags?.[0] ?? '')).join('-');
  const [, prefix, rest] = /^([^/.]+)[/.](.+)$/.exec(id) ?? [];
  const [first, ...others] = wordsOf(id);
  if (!first) return nameByPath(tag, place);
  if (prefix && rest) return join(wordsOf(prefix).join('-'), wordsOf(rest));
  if (!tag) return join(first, others);
  // `repoListBranches`, under the tag `repository`, says its group twice.
  return join(tag, tag.startsWith(first) && first.length > 2 && others.length > 0 ? others : [first, ...others]);
}

/** Gives each of the routes that share a name its method and path too, so that none wins by coming first. */
export function withUniqueNames(routes: readonly Route[]): Route[] {
  const byName = Map.groupBy(routes, ({ name }) => name);
  const counts = new Map<string, number>();
  return routes.map((route) => {
    const isShared = (byName.get(route.name)?.length ?? 0) > 1;
    const name = isShared ? [route.name, ...wordsOf(`${route.method} ${route.path}`)].join('-') : route.name;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { ...route, name: count > 1 ? `${name}-${count}` : name };
  });
}

function nameByPath(tag: string, { method, path }: Place): string {
  const segments = fixedSegments(path).filter((part) => !/^(api|v\d+)$/.test(part));
  const [head = 'root', ...tail] = segments.map((part) => wordsOf(part).join('-'));
  const verb = method === 'GET' && path.endsWith('s') ? 'list' : VERBS[method];
  return join(tag || head, [verb, ...(tag && tag !== head ? [head] : []), ...tail]);
}

const join = (group: string, words: readonly string[]) => `${group} ${words.join('-')}`.trim();
