import type { Endpoint, RateLimits, RestReply } from '@writ/engine-api';
import { isObject, type Json } from '@writ/kernel';

const MINUTE = 60_000;

export function endpoint(url: string, token: () => Promise<string>): Endpoint {
  return {
    url,
    headers: async () => ({
      authorization: `Bearer ${await token()}`,
      accept: 'application/vnd.github+json',
      'x-github-api-version': '2022-11-28',
    }),
    limits: limitsFor(url),
    explain,
  };
}

/** GitHub asks for a second between writes. An Enterprise Server sets its own limits, and says so in its replies. */
function limitsFor(url: string): RateLimits {
  const spacing = new URL(url).host === 'api.github.com' && { writeIntervalMs: 1000 };
  return { concurrency: 16, ...spacing, pauseMs };
}

function pauseMs({ status, headers, body }: RestReply, now: number): number | undefined {
  const refused = status === 403 || status === 429;
  if (!refused && !queryWasLimited(body)) return undefined;
  const retryAfter = Number(headers['retry-after'] || Number.NaN);
  if (retryAfter >= 0) return retryAfter * 1000;
  const reset = Number(headers['x-ratelimit-reset']);
  if (headers['x-ratelimit-remaining'] === '0' && reset > 0) return Math.max(reset * 1000 - now, 0) + 1000;
  return status !== 403 || /rate limit|abuse detection/i.test(explain(body) ?? '') ? MINUTE : undefined;
}

/** GraphQL reports a limit with status 200. A reply that has data did some work, and must not be sent again. */
function queryWasLimited(body: Json): boolean {
  if (!isObject(body) || body.data || !Array.isArray(body.errors)) return false;
  return body.errors.some((error) => isObject(error) && /^RATE_LIMIT(ED)?$/.test(String(error.type)));
}

function explain(body: Json): string | undefined {
  if (!isObject(body) || typeof body.message !== 'string') return undefined;
  const details = Array.isArray(body.errors) ? body.errors.map(detail).filter(Boolean) : [];
  return details.length > 0 ? `${body.message}: ${details.join('; ')}` : body.message;
}

function detail(error: Json): string {
  if (!isObject(error)) return String(error);
  return String(error.message ?? [error.field, error.code].filter(Boolean).join(' ').replaceAll('_', ' '));
}
