import type { Calls, RestRequest } from '@writ/engine-api';
import { isObject, type JsonObject, WritError } from '@writ/kernel';

const LOGIN = { code: 'unauthorized', hint: 'Check SLACK_BOT_TOKEN.' };
const INVITE = "Check the channel's name or id, and invite the app to it.";

/** Slack's refusals that have a remedy. */
const REFUSALS: Readonly<Record<string, { code: string; hint: string }>> = {
  not_authed: LOGIN,
  invalid_auth: LOGIN,
  token_revoked: LOGIN,
  token_expired: LOGIN,
  account_inactive: LOGIN,
  missing_scope: { code: 'forbidden', hint: 'Give the Slack app that scope, and install it again.' },
  channel_not_found: { code: 'not_found', hint: INVITE },
  not_in_channel: { code: 'forbidden', hint: INVITE },
  is_archived: { code: 'forbidden', hint: 'Choose a channel that is not archived.' },
};

/** After these, Slack may have done what was asked. */
const BREAKDOWNS = ['internal_error', 'fatal_error', 'service_unavailable'];

/** Slack answers 200 to a request that it refuses, and says so in the body. */
export async function ask(call: Calls['rest'], request: RestRequest): Promise<JsonObject> {
  const { body } = await call(request);
  if (isObject(body) && body.ok === true) return body;
  const { error, needed } = isObject(body) ? body : { error: undefined, needed: undefined };
  const message = `Slack answered ${request.url.slice(1)} with ${error ?? 'a reply that is not its own'}${needed ? ` (${needed})` : ''}`;
  if (typeof error !== 'string' || BREAKDOWNS.includes(error))
    throw new WritError('server_error', message, { retryable: true, outcomeUnknown: request.method !== 'GET' });
  const { code = 'request_failed', hint } = REFUSALS[error] ?? {};
  throw new WritError(code, message, { hint });
}

/** The items of a list, fetched a page at a time. */
export async function* itemsOf<Item>(call: Calls['rest'], url: string, field: string, query: RestRequest['query']) {
  let cursor: string | undefined;
  do {
    const page = await ask(call, { method: 'GET', url, query: { ...query, limit: 200, cursor } });
    yield* page[field] as Item[];
    cursor = (page.response_metadata as { next_cursor?: string } | undefined)?.next_cursor;
  } while (cursor);
}
