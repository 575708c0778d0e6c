import type { RateLimits, RestReply } from '@writ/engine-api';
import { isObject, type Json } from '@writ/kernel';
import type { Address } from './address.ts';

const MINUTE = 60_000;
const LIMITED = /(secondary|API) rate limit|abuse detection/i;

/** GitHub asks for a second between writes. An Enterprise Server sets its own limits, and says so in its replies. */
export function limitsFor({ cloud }: Address): RateLimits {
  const backOff = doubling();
  return {
    concurrency: 16,
    ...(cloud && { writeIntervalMs: 1000 }),
    pauseMs({ status, headers, body }: RestReply, now: number) {
      if (status !== 403 && status !== 429 && !queryWasLimited(body)) return undefined;
      const retryAfter = Number(headers['retry-after'] || Number.NaN);
      if (retryAfter >= 0) return retryAfter * 1000;
      const reset = Number(headers['x-ratelimit-reset']);
      if (headers['x-ratelimit-remaining'] === '0' && reset > 0) return Math.max(reset * 1000 - now, 0) + 1000;
      return status !== 403 || saysLimited(body) ? backOff(now) : undefined;
    },
  };
}

/** The pause for a limit that names no time: a minute, and twice the last if it comes back soon after that one. */
function doubling(): (now: number) => number {
  let last = { ms: 0, end: Number.NEGATIVE_INFINITY };
  return (now) => {
    // Requests that were in flight together meet the same limit.
    if (now < last.end - last.ms / 2) return last.ms;
    const ms = now < last.end + MINUTE ? last.ms * 2 : MINUTE;
    last = { ms, end: now + ms };
    return ms;
  };
}

/** GraphQL reports a limit with status 200. A reply that has data did some work, and must not be sent again. */
function queryWasLimited(body: Json): boolean {
  return isObject(body) && !body.data && Array.isArray(body.errors) && body.errors.some(saysLimited);
}

function saysLimited(error: Json): boolean {
  return isObject(error) && (/^RATE_LIMIT(ED)?$/.test(String(error.type)) || LIMITED.test(String(error.message)));
}
