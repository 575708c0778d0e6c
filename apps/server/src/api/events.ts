import { setTimeout as sleep } from 'node:timers/promises';
import { type Service, type ShownEvent, type Writ, WritError } from '@writ/sdk';
import * as z from 'zod';
import type { Exchange } from '../context.ts';
import { tokenOf } from '../guards/access.ts';
import type { Route } from './route.ts';

/** A run may wait for days, so a quiet one is looked at less often. */
const POLL_MS = { least: 100, most: 500 };
/** Often enough that no proxy takes the stream for dead. */
const HEARTBEAT_MS = 15_000;
const RECHECK_MS = 2000;
const BATCH_CHARACTERS = 64 * 1024;
const STREAMS_PER_TOKEN = 500;

/** A run's journal as server-sent events. Each listener reads the store at its own pace, so a slow one loses nothing. */
export function eventsRoute(service: Service, closing: AbortSignal): Route {
  const open = new Map<string, number>();

  async function handle(c: Exchange): Promise<Response> {
    const { name } = c.get('identity');
    const from = await startOf(service.writ, c);
    if ((open.get(name) ?? 0) >= STREAMS_PER_TOKEN)
      throw new WritError('rate_limited', `the token ${name} has ${STREAMS_PER_TOKEN} streams open`, {
        retryable: true,
      });
    const { outgoing } = c.env;
    const gone = new AbortController();
    const leave = () => {
      open.set(name, (open.get(name) ?? 1) - 1);
      gone.abort();
    };
    open.set(name, (open.get(name) ?? 0) + 1);
    if (outgoing.closed) leave();
    else outgoing.once('close', leave);
    const isAdmitted = admissionOf(service, c);
    const over = AbortSignal.any([gone.signal, closing]);
    const goesOn = async (afterMs: number) =>
      (await sleep(afterMs, true, { signal: over }).catch(() => false)) && isAdmitted();
    const stream = ReadableStream.from(frames(service.writ, from, goesOn)).pipeThrough(new TextEncoderStream());
    return c.body(stream, 200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  }

  return {
    name: 'events',
    method: 'GET',
    path: '/api/runs/:run/events',
    summary: "Follow a run's events until it has ended",
    access: 'read',
    request: z.strictObject({ run: z.string(), after: z.int().min(0).optional() }),
    headers: { 'Last-Event-ID': 'The number of the last event received. It wins over "after"' },
    reply: 'events',
    handle,
  };
}

/** Whether the listener still has access. Without a token of the project's that takes the charter, so it is asked less often. */
function admissionOf(service: Service, c: Exchange): () => Promise<boolean> {
  const { groups, workload } = c.get('identity');
  const token = tokenOf(c);
  let checked = Date.now();
  return async () => {
    if ((groups || workload) && Date.now() - checked < RECHECK_MS) return true;
    checked = Date.now();
    return Boolean(await service.identify(token));
  };
}

type Position = { readonly run: string; readonly seq: number; readonly ended: boolean };

/** Reads the event that the listener saw last, which tells whether the run is there and whether it had ended. */
async function startOf(writ: Writ, c: Exchange): Promise<Position> {
  const text = c.req.header('last-event-id') || c.req.query('after') || '0';
  if (!/^\d{1,15}$/.test(text)) throw new WritError('invalid', `"${text}" is not the number of an event`);
  const [ref, seq] = [c.req.param('run') ?? '', Number(text)];
  for await (const { run, type } of writ.events({ run: ref, after: Math.max(seq - 1, 0) }))
    return { run, seq, ended: seq > 0 && type === 'run.ended' };
  throw new WritError('invalid', `run ${ref} has no event ${seq}`);
}

async function* frames(writ: Writ, { run, seq, ended }: Position, goesOn: (afterMs: number) => Promise<boolean>) {
  yield ': open\n\n';
  for (let [pause, wrote, heard] = [0, Date.now(), Date.now()]; await goesOn(pause); pause = pauseAfter(heard)) {
    let batch = '';
    for await (const event of writ.events({ run, after: seq })) {
      [seq, heard] = [event.seq, Date.now()];
      if (event.type === 'run.ended' || event.type === 'run.resumed') ended = event.type === 'run.ended';
      batch += frame(event);
      if (batch.length < BATCH_CHARACTERS) continue;
      yield batch;
      batch = '';
    }
    if (batch || Date.now() - wrote > HEARTBEAT_MS) {
      yield batch || ': open\n\n';
      wrote = Date.now();
    }
    if (ended) return;
  }
}

const pauseAfter = (heard: number) => (Date.now() - heard < 10 * POLL_MS.most ? POLL_MS.least : POLL_MS.most);

/** JSON holds no line break, so no event's text can pose as another event. */
const frame = (event: ShownEvent) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`;
