import type { EngineContext, RestReply } from '@writ/engine-api';
import { formatDuration, hasCode, systemClock, WritError } from '@writ/kernel';
import { interruptible, throwIfInterrupted } from '../interruption.ts';
import { exchange } from './exchange.ts';
import { checkHeaders, describe, type Message } from './message.ts';
import type { Network } from './network.ts';

const DEFAULT_HEADERS = { 'user-agent': 'writ', accept: '*/*', 'accept-encoding': 'gzip' };
const READ_RETRY_DELAYS_MS = [100, 400];
/** A server that is down for longer than this is reported, not waited for. */
const LONGEST_RETRY_DELAY_MS = 30_000;
const MOST_PAUSES = 6;
/** Long enough for a quota that renews each hour. */
const LONGEST_PAUSE_MS = 65 * 60_000;

/**
 * Sends a message through its origin's queue. It sits out rate limits, gives a read two more tries, and replaces a
 * credential that has expired or been revoked.
 */
export async function send(network: Network, message: Message, context: EngineContext): Promise<RestReply> {
  const delays = message.writes ? [] : [...READ_RETRY_DELAYS_MS];
  const mayRetry = async (askedMs = 0) => {
    const delay = delays.shift();
    if (delay === undefined || askedMs > LONGEST_RETRY_DELAY_MS) return false;
    await interruptible(context, (stop) => systemClock.sleep(Math.max(delay, askedMs), stop));
    return true;
  };
  let renewed = false;
  for (let pauses = 0; ; ) {
    const turn = await takeTurn(network, message, context, pauses).catch(async (error) => {
      if (!isReset(error) || !(await mayRetry())) throw error;
    });
    if (!turn) continue;
    const { reply, pauseMs, credential } = turn;
    if (pauseMs !== undefined && message.refused(reply)) {
      if (++pauses > MOST_PAUSES || pauseMs > LONGEST_PAUSE_MS) throw rateLimited(message, reply, pauseMs);
      context.log('note', `${message.url.host} is limiting requests: waiting ${formatDuration(pauseMs)}`);
    } else if (reply.status === 401 && !renewed && (await renew(message, credential))) {
      renewed = true;
    } else if (reply.status < 500 || !(await mayRetry(retryAfter(reply, clockOf(reply))))) {
      return reply;
    }
  }
}

async function takeTurn(network: Network, message: Message, context: EngineContext, pauses: number) {
  throwIfInterrupted(context);
  const { endpoint, writes, url } = message;
  // Before the turn, since finding a credential can take a request to the same origin.
  const headers = await headersOf(message);
  const dispatcher = await network.dispatcher(url, endpoint?.tls);
  const queue = network.queue(url.origin);
  const leave = await interruptible(context, (signal) => queue.enter({ writes, limits: endpoint?.limits, signal }));
  try {
    const reply = await exchange(dispatcher, { ...message, headers }, context);
    const pauseMs = pauseFor(reply, message, pauses);
    if (pauseMs !== undefined && pauseMs <= LONGEST_PAUSE_MS) queue.pause(pauseMs);
    return { reply, pauseMs, credential: headers.authorization };
  } finally {
    leave();
  }
}

/** Whether there is now another credential than the one that was refused. */
async function renew(message: Message, refused: string | undefined): Promise<boolean> {
  if (refused) await message.endpoint?.refused?.(refused);
  return refused !== (await headersOf(message)).authorization;
}

async function headersOf({ endpoint, headers }: Message): Promise<Record<string, string>> {
  return { ...DEFAULT_HEADERS, ...checkHeaders((await endpoint?.headers()) ?? {}), ...headers };
}

function pauseFor(reply: RestReply, { endpoint }: Message, pauses: number): number | undefined {
  const now = clockOf(reply);
  const asked = reply.status === 429 || reply.status === 403 ? retryAfter(reply, now) : undefined;
  const guessed = reply.status === 429 ? 1000 * 2 ** pauses : undefined;
  const ms = asked ?? endpoint?.limits?.pauseMs?.(reply, now) ?? guessed;
  return ms === undefined || Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** The times that a server names are on its own clock, which may differ from ours by more than the wait. */
function clockOf({ headers }: RestReply): number {
  return Date.parse(headers.date ?? '') || Date.now();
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
