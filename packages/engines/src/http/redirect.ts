import type { EngineContext, RestReply } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { withUnknownOutcome } from '../interruption.ts';
import { describe, type Message, parseUrl } from './message.ts';
import type { Network } from './network.ts';
import { send } from './send.ts';
import { checkStatus } from './status.ts';

const MOST_REDIRECTS = 10;
/** The request was not acted on, and belongs elsewhere. */
const MOVED = [301, 307, 308];
/** The request may have been acted on, and its result is elsewhere. */
const SEE_OTHER = [302, 303];

/** Sends a message, follows its redirects and throws for a failed status. Returns the reply and what it answers. */
export async function resolve(
  network: Network,
  first: Message,
  context: EngineContext,
  accept: readonly number[] = [],
): Promise<{ message: Message; reply: RestReply }> {
  let message = first;
  try {
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const reply = await send(network, message, context);
      const { location } = reply.headers;
      if (location === undefined || ![...MOVED, ...SEE_OTHER].includes(reply.status)) {
        if (!accept.includes(reply.status)) checkStatus(reply, message);
        return { message, reply };
      }
      if (SEE_OTHER.includes(reply.status) && message.method !== 'HEAD') message = asRead(message);
      message = follow(message, location, context);
    }
    throw new WritError('request_failed', `${describe(first)} was redirected more than ${MOST_REDIRECTS} times`);
  } catch (error) {
    throw first.writes && !message.writes ? withUnknownOutcome(error) : error;
  }
}

/** The message for a place that a reply points to. Nothing of the caller's or the endpoint's leaves the origin. */
export function follow(message: Message, location: string, context: EngineContext): Message {
  const url = parseUrl(location, message.url);
  if (url.origin === message.url.origin) return { ...message, url };
  context.checkRedirect(url);
  if (message.writes || message.body !== undefined) {
    throw new WritError('request_failed', `${describe(message)} was redirected to another origin, ${url.origin}`, {
      hint: 'A write or a body is never passed on to another origin. If you trust that one, send it there.',
    });
  }
  return { ...message, url, headers: {}, endpoint: undefined };
}

function asRead(message: Message): Message {
  const { 'content-type': _, ...headers } = message.headers;
  return { ...message, method: 'GET', headers, body: undefined, writes: false };
}
