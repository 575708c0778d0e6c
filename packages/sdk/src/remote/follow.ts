import { setTimeout as sleep } from 'node:timers/promises';
import type { RunView, ShownEvent } from '@writ/runtime';
import { createParser } from 'eventsource-parser';
import type { DriveOptions } from '../api/requests.ts';
import { patiently, type Send } from './http.ts';

/** How long the server may be away. */
const PATIENCE_MS = 300_000;
/** Three of its heartbeats. */
const SILENCE_MS = 45_000;
/** A server takes up an interrupted run within seconds. One that it leaves for this long needs a person. */
const TAKE_UP_MS = 30_000;
const RECONNECT_MS = 250;
const STOPS = new Set(['run.waiting', 'run.interrupted', 'run.ended']);

type Show = (run: string, signal: AbortSignal | undefined) => Promise<RunView>;

/** Follows runs on a server, through its restarts, for as long as this process would have driven them itself. */
export function createFollower(send: Send, show: Show) {
  const told = new Map<string, number>();

  /** Events from before `since`, by the server's clock, are history and are not told. */
  return async (id: string, since: number, { signal, onEvent, wait }: DriveOptions): Promise<RunView> => {
    let last: ShownEvent | undefined;
    let lastMoving = Date.now();
    for (; ; await sleep(RECONNECT_MS, undefined, { signal })) {
      const path = `/api/runs/${id}/events?after=${last?.seq ?? 0}`;
      const { body } = await patiently(PATIENCE_MS, signal, () => send(path, { signal }));
      lastMoving = Date.now();
      for await (const batch of batchesOf(body)) {
        for (const event of batch.filter(({ seq, at }) => seq > (told.get(id) ?? 0) && at >= since)) {
          told.set(id, event.seq);
          onEvent?.(event);
        }
        last = batch.at(-1) ?? last;
        if (!last || (batch.length > 0 && !STOPS.has(last.type))) continue;
        const view = await patiently(PATIENCE_MS, signal, () => show(id, signal));
        if (view.status !== 'interrupted') lastMoving = Date.now();
        const isCaughtUp = view.endedAt === null ? last.type === 'run.waiting' : last.type === 'run.ended';
        if ((isCaughtUp && hasStopped(view, wait)) || Date.now() - lastMoving > TAKE_UP_MS) return view;
      }
    }
  };
}

function hasStopped({ status, waiting }: RunView, sitsOutAll = false): boolean {
  if (status !== 'waiting') return status !== 'running' && status !== 'interrupted';
  return !sitsOutAll && !waiting.some(({ reason }) => reason === 'timer' || reason === 'lock');
}

/** The events that arrive together; none for a heartbeat. It ends, and never throws, if the stream breaks or falls silent. */
async function* batchesOf(body: Response['body']): AsyncGenerator<ShownEvent[]> {
  if (!body) return;
  const events: ShownEvent[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const hangUp = () => reader.cancel().catch(() => {});
  const silence = setTimeout(hangUp, SILENCE_MS);
  try {
    for (;;) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) return;
      silence.refresh();
      parser.feed(value);
      yield events.splice(0);
    }
  } finally {
    clearTimeout(silence);
    await hangUp();
  }
}
