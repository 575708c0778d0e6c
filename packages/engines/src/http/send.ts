import type { EngineContext, RestReply } from '@writ/engine-api';
import { formatDuration, hasCode, systemClock, WritError } from '@writ/kernel';
import { interruptible, throwIfInterrupted } from '../interruption.ts';
import { exchange } from './exchange.ts';
import { checkHeaders, describe, type Message } from './message.ts';
import type { Network } from './network.ts';

const DEFAULT_HEADERS = { 'user-agent': 'writ', accept: '*/*', 'accept-encoding': 'gzip' };
const READ_RETRY_DELAYS_MS = [100, 400];
const MOST_PAUSES = 6;
/** A little over the hour in which GitHub's quota renews. */
const LONGEST_PAUSE_MS = 65 * 60_000;

/** Sends a message through its origin's queue. It sits out rate limits, and gives a read two more tries. */
export async function send(network: Network, message: Message, context: EngineContext): Promise<RestReply> {
  const delays = message.writes ? [] : [...READ_RETRY_DELAYS_MS];
  const mayRetry = async () => {
    const delay = delays.shift();
    if (delay !== undefined) await interruptible(context, (stop) => systemClock.sleep(delay, stop));
    return delay !== undefined;
  };

  for (let pauses = 0; ; ) {
    const turn = await takeTurn(network, message, context, pauses).catch(async (error) => {
      if (!isReset(error) || !(await mayRetry())) throw error;
    });
    if (!turn) continue;
    const { reply, pauseMs } = turn;
    if (pauseMs !== undefined && message.refused(reply)) {
      if (++pauses > MOST_PAUSES || pauseMs > LONGEST_PAUSE_MS) throw rateLimited(message, reply, pauseMs);
      context.log('note', `${message.url.host} is limiting requests: waiting ${formatDuration(pauseMs)}`);
    } else if (reply.status < 500 || !(await mayRetry())) {
      return reply;
    }
  }
}

async function takeTurn(network: Network, message: Message, context: EngineContext, pauses: number) {
  throwIfInterrupted(context);
  const { endpoint, writes, url } = message;
  // Before the turn, since finding a credential can take a request to the same origin.
  const headers = { ...DEFAULT_HEADERS, ...checkHeaders((await endpoint?.headers()) ?? {}), ...message.headers };
  const dispatcher = await network.dispatcher(endpoint?.tls);
  const queue = network.queue(url.origin);
  const leave = await interruptible(context, (signal) => queue.enter({ writes, limits: endpoint?.limits, signal }));
  try {
    const reply = await exchange(dispatcher, { ...message, headers }, context);
    const pauseMs = pauseFor(reply, message, pauses);
    if (pauseMs !== undefined && pauseMs <= LONGEST_PAUSE_MS) queue.pause(pauseMs);
    return { reply, pauseMs };
  } finally {
    leave();
  }
}

function pauseFor(reply: RestReply, { endpoint }: Message, pauses: number): number | undefined {
  const now = Date.now();
  const asked = reply.status === 429 || reply.status === 403 ? retryAfter(reply, now) : undefined;
  const guessed = reply.status === 429 ? 1000 * 2 ** pauses : undefined;
  const ms = asked ?? endpoint?.limits?.pauseMs?.(reply, now) ?? guessed;
  return ms === undefined || Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

function retryAfter({ headers }: RestReply, now: number): number | undefined {
  const text = headers['retry-after'] ?? '';
  const ms = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - now;
  return Number.isNaN(ms) ? undefined : ms;
}

function isReset(error: unknown): boolean {
  return error instanceof WritError && hasCode(error.cause, 'ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET');
}

function rateLimited(message: Message, { status }: RestReply, pauseMs: number): WritError {
  return new WritError('rate_limited', `${describe(message)} is over the platform's rate limit`, {
    hint: `Try again in ${formatDuration(Math.max(pauseMs, 1000))}.`,
    retryable: true,
    status,
  });
}
