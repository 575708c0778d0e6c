import { CONTRACT_VERSION, type Envelope } from '@writ/sdk';
import type { ContentfulStatusCode as Status } from 'hono/utils/http-status';
import type { Exchange } from './context.ts';

const STATUS: Readonly<Record<string, Status>> = {
  invalid: 400,
  unauthorized: 401,
  denied: 403,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  needs_confirmation: 409,
  too_large: 413,
  expression: 422,
  missing_key: 422,
  rate_limited: 429,
  interrupted: 503,
  store_failed: 503,
  unavailable: 503,
};

/** The SDK calls a name that it does not know `invalid`. Where the name is in the path, HTTP has a word for that. */
const UNKNOWN_NAME = /^(there is no (run|capability|provider)|\S+ has no operation) /;

/** A reply with `data` was answered, even if what it tells of is a failed run or plan. */
export function send(c: Exchange, envelope: Envelope<unknown>, ifOk: Status = 200): Response {
  if (envelope.ok) return c.json(envelope, ifOk);
  if (envelope.data !== null) return c.json(envelope, 200);
  const { code, message } = envelope.error;
  const isUnknown = UNKNOWN_NAME.test(message) && /^\/api\/(runs|capabilities|operations)\//.test(c.req.path);
  return c.json(envelope, isUnknown ? 404 : (STATUS[code] ?? 500));
}

export function success<Data>(data: Data): Envelope<Data> {
  return { contractVersion: CONTRACT_VERSION, ok: true, data, error: null };
}
