import type { Finding } from '@writ/engine-api';
import { isObject, WritError } from '@writ/kernel';

// No compiler has checked a plugin, and a platform may answer with anything. Values are never quoted: they may be secret.

const MOST_KEYS = 12;

/** What a probe returned, or else a finding that says how that is wrong. */
export function checkFinding(operation: string, found: unknown): Finding {
  const { state, reason } = Object(found);
  if (state === 'landed' || state === 'absent' || (state === 'unclear' && typeof reason === 'string'))
    return found as Finding;
  const wanted = `{state: 'landed', output}, {state: 'absent'} or {state: 'unclear', reason}`;
  return {
    state: 'unclear',
    reason: `the probe of ${operation} returned ${shapeOf(found)}, and must return ${wanted}`,
  };
}

/** The error for an operation that could not read its last reply. Whatever it sent may have taken effect. */
export function unreadableReply(operation: string, reply: unknown, cause: TypeError): WritError {
  const body = isObject(reply) && 'status' in reply && 'body' in reply ? reply.body : reply;
  return new WritError(
    'request_failed',
    `${operation} got ${shapeOf(body)}, which lacks what it reads (${cause.message})`,
    {
      hint: 'Check that the endpoint is that platform, and not a proxy or a login page.',
      outcomeUnknown: true,
      cause,
    },
  );
}

function shapeOf(value: unknown): string {
  if (Array.isArray(value))
    return value.length === 0 ? 'an empty list' : `a list that starts with ${shapeOf(value[0])}`;
  if (!isObject(value))
    return value === undefined || value === null ? 'nothing' : typeof value === 'string' ? 'text' : `a ${typeof value}`;
  const keys = Object.keys(value);
  return `{${[...keys.slice(0, MOST_KEYS), ...(keys.length > MOST_KEYS ? ['…'] : [])].join(', ')}}`;
}
