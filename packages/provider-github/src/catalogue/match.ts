import { ROUTES } from '../generated/routes.ts';
import type { Route } from './route.ts';

export interface Match {
  readonly route: Route;
  readonly values: Readonly<Record<string, string>>;
}

/** The route that these decoded segments reach. Where several fit, GitHub takes the one with more fixed words. */
export function matchRoute(method: string, segments: readonly string[]): Match | undefined {
  let best: (Match & { score: number }) | undefined;
  for (const route of ROUTES) {
    if (route.method !== method) continue;
    const parts = route.path.split('/').filter(Boolean);
    const values = bind(parts, segments);
    const score = parts.filter((part) => !part.startsWith('{')).length;
    if (values && (!best || score > best.score)) best = { route, values, score };
  }
  return best;
}

/** A path has at most one `{+name}`, which takes the segments that the others leave. */
function bind(parts: readonly string[], segments: readonly string[]): Record<string, string> | undefined {
  const spare = segments.length - parts.length;
  if (spare < 0) return undefined;
  const values: Record<string, string> = {};
  let at = 0;
  for (const part of parts) {
    const width = part.startsWith('{+') ? spare + 1 : 1;
    const text = segments.slice(at, at + width).join('/');
    at += width;
    if (part.startsWith('{')) values[part.replace(/[{+}]/g, '')] = text;
    else if (part.toLowerCase() !== text.toLowerCase()) return undefined;
  }
  return at === segments.length ? values : undefined;
}
