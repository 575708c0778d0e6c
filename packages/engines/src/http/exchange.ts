import type { EngineContext, RestReply } from '@writ/engine-api';
import { formatDuration, WritError } from '@writ/kernel';
import type { Dispatcher } from 'undici';
import { cancelled, onAbort, withUnknownOutcome } from '../interruption.ts';
import { BODY_LIMIT, decodeBody, tooLarge } from './body.ts';
import { describe, type Message } from './message.ts';

const DEFAULT_TIMEOUT_MS = 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type RawReply = { status: number; headers: Record<string, string>; chunks: Buffer[] };

/** Sends a message once and reads its whole reply. A write that fails after it began to leave has an unknown outcome. */
export async function exchange(dispatcher: Dispatcher, message: Message, context: EngineContext): Promise<RestReply> {
  const timeoutMs = context.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const drop = new AbortController();
  let left = false;

  const timer = setTimeout(() => drop.abort(timedOut(message, timeoutMs)), Math.min(timeoutMs, LONGEST_TIMER_MS));
  const releases = [
    () => clearTimeout(timer),
    onAbort(context.signal, () => drop.abort(context.signal.reason)),
    onAbort(context.cancel, () => {
      if (!(left && message.writes)) drop.abort(cancelled());
    }),
  ];
  try {
    const { status, headers, chunks } = await dispatch(dispatcher, message, drop.signal, () => {
      left = true;
    });
    return { status, headers, body: await decodeBody(Buffer.concat(chunks), { status, headers }, message) };
  } catch (error) {
    throw left && message.writes ? withUnknownOutcome(error) : error;
  } finally {
    for (const release of releases) release();
  }
}

/** Uses undici's lowest level, since only that tells a request that left from one that never got a connection. */
function dispatch(dispatcher: Dispatcher, message: Message, drop: AbortSignal, onLeave: () => void): Promise<RawReply> {
  const { url, method, headers, body = null } = message;
  return new Promise((resolve, reject) => {
    drop.throwIfAborted();
    const reply: RawReply = { status: 0, headers: {}, chunks: [] };
    let size = 0;
    onAbort(drop, () => reject(drop.reason));
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers: { ...headers }, body },
      {
        onRequestStart(controller) {
          if (!drop.aborted) onLeave();
          onAbort(drop, () => controller.abort(new Error('dropped')));
        },
        onResponseStart(_, status, received) {
          reply.status = status;
          reply.headers = Object.fromEntries(
            Object.entries(received).map(([name, value]) => [name, [value].flat().join(', ')]),
          );
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > BODY_LIMIT) controller.abort(tooLarge(message));
          else reply.chunks.push(chunk);
        },
        onResponseEnd: () => resolve(reply),
        onResponseError: (_, error) => reject(error instanceof WritError ? error : unreachable(message, error)),
      },
    );
  });
}

function timedOut(message: Message, ms: number): WritError {
  return new WritError('timeout', `${describe(message)} got no full reply within ${formatDuration(ms)}`, {
    hint: 'Give the step a longer timeout.',
    retryable: true,
  });
}

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'Check the host name and your connection. Behind a proxy, set HTTPS_PROXY.'],
  [/^ECONNREFUSED$/, 'Check that the server, or the proxy in HTTPS_PROXY or HTTP_PROXY, is running.'],
  [/CERT|SIGNATURE/, 'If a private authority signed its certificate, name that one in NODE_EXTRA_CA_CERTS.'],
];

function unreachable(message: Message, cause: Error & { code?: string }): WritError {
  const code = cause.code ?? '';
  const hint = HINTS.find(([pattern]) => pattern.test(code))?.[1];
  return new WritError('network', `${describe(message)} failed: ${cause.message.trim() || code}`, {
    ...(hint && { hint }),
    retryable: !/CERT|SIGNATURE|SSL|TLS/.test(code),
    cause,
  });
}
