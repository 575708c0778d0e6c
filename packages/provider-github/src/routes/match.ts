import { ROUTES } from '../generated/routes.ts';
import type { Route } from '../rest/route.ts';

export interface Match {
  readonly route: Route;
  readonly values: Readonly<Record<string, string>>;
}

const PATTERNS = ROUTES.map((route) => {
  const parts = route.path.split('/').filter(Boolean);
  const fixed = parts.filter((part) => !part.startsWith('{')).length;
  return { route, parts, fixed, spans: route.path.includes('{+') };
}).sort((a, b) => b.fixed - a.fixed);

/** The route that these decoded segments reach. Where several fit, GitHub takes the one with more fixed words. */
export function matchRoute(method: string, segments: readonly string[]): Match | undefined {
  for (const { route, parts, spans } of PATTERNS) {
    const fits = spans ? parts.length <= segments.length : parts.length === segments.length;
    const values = fits && route.method === method && bind(parts, segments);
    if (values) return { route, values };
  }
  return undefined;
}

/** A path has at most one `{+name}`, which takes the segments that the others leave. */
function bind(parts: readonly string[], segments: readonly string[]): Record<string, string> | undefined {
  const spare = segments.length - parts.length;
  const values: Record<string, string> = {};
  let at = 0;
  for (const part of parts) {
    const width = part.startsWith('{+') ? spare + 1 : 1;
    const text = segments.slice(at, at + width).join('/');
    at += width;
    if (part.startsWith('{')) values[part.replace(/[{+}]/g, '')] = text;
    else if (part.toLowerCase() !== text.toLowerCase()) return undefined;
  }
  return values;
}
