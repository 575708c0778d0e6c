import type { Route } from './route.ts';

export interface Match {
  readonly route: Route;
  readonly values: Readonly<Record<string, string>>;
}

/** Finds the route that decoded segments reach. Where several fit, servers take the one with more fixed words. */
export function routeMatcher(routes: readonly Route[]) {
  const patterns = routes
    .map((route) => {
      const parts = route.path.split('/').filter(Boolean);
      const fixed = parts.filter((part) => !part.startsWith('{')).length;
      return { route, parts, fixed, spans: route.path.includes('{+') };
    })
    .sort((a, b) => b.fixed - a.fixed);

  return (method: string, segments: readonly string[]): Match | undefined => {
    for (const { route, parts, spans } of patterns) {
      const fits = spans ? parts.length <= segments.length : parts.length === segments.length;
      const values = fits && route.method === method && bind(parts, segments);
      if (values) return { route, values };
    }
    return undefined;
  };
}

/** A path has at most one `{+name}`, which takes the segments that the others leave. */
function bind(parts: readonly string[], segments: readonly string[]): Record<string, string> | undefined {
  const spare = segments.length - parts.length;
  const values: Record<string, string> = {};
  let at = 0;
  for (const part of parts) {
    const width = part.startsWith('{+') ? spare + 1 : 1;
    if (!bindPart(part, segments.slice(at, at + width).join('/'), values)) return undefined;
    at += width;
  }
  return values;
}

/** A part may mix words and values, as `{id}:cancel` and `{sha}.{format}` do. */
function bindPart(part: string, text: string, values: Record<string, string>): boolean {
  const [opening = '', ...rest] = part.split(/\{\+?([^}]+)\}/);
  const lower = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  if (!lower.startsWith(opening.toLowerCase())) return false;
  let at = opening.length;
  for (let index = 0; index < rest.length; index += 2) {
    const after = rest[index + 1]?.toLowerCase() ?? '';
    const end = index + 2 < rest.length ? lower.indexOf(after, at) : lower.lastIndexOf(after);
    if (end < at) return false;
    values[rest[index] ?? ''] = text.slice(at, end);
    at = end + after.length;
  }
  return at === text.length;
}
