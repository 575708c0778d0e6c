import type { RestReply } from '@writ/engine-api';
import { isObject, type Json, WritError } from '@writ/kernel';
import { describe, type Message } from './message.ts';

const CODES: Readonly<Record<number, string>> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not_found',
  409: 'conflict',
  410: 'not_found',
  412: 'conflict',
  413: 'too_large',
  422: 'unprocessable',
};
const LONGEST_EXPLANATION = 500;

/** Throws for a status of 400 or more, in the platform's own words. The reply is the error's `output`. */
export function checkStatus(reply: RestReply, message: Message): void {
  const { status, body } = reply;
  if (status < 400) return;
  const words = message.endpoint?.explain?.(body) ?? explain(body);
  const broken = status >= 500;
  throw new WritError(
    broken ? 'server_error' : (CODES[status] ?? 'request_failed'),
    `${describe(message)} answered ${status}${words && `: ${words}`}`,
    { status, retryable: broken, outcomeUnknown: broken && message.writes, output: { ...reply } },
  );
}

function explain(body: Json): string {
  if (body === null) return '';
  const named = isObject(body) ? [body.message, body.error_description, body.error, body.detail, body.title] : [body];
  const words = named.find((each) => typeof each === 'string') ?? JSON.stringify(body);
  // A cut could leave part of a secret, which masking would no longer know. The error's output has all of it.
  return words.length > LONGEST_EXPLANATION ? '' : words.trim();
}
