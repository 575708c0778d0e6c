import type { Envelope, ErrorData, RunView } from '@writ/sdk';
import { useEffect, useState } from 'react';
import { address, authorization, get, pause } from './request.ts';

const RECONNECT_MS = 2000;
const LEAST_GAP_MS = 300;
const ENDED_GAP_MS = 2000;

/** A run with all of its steps, read again whenever its journal grows. */
export function useRun(id: string): { run: RunView | undefined; error: ErrorData | undefined; reload(): void } {
  const [state, setState] = useState<{ run?: RunView | undefined; error?: ErrorData | undefined }>({});
  const [reloads, setReloads] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `reloads` is the request to follow it again
  useEffect(() => {
    const stop = new AbortController();
    follow(id, stop.signal, ({ data, error }) =>
      setState((last) => ({ run: data ?? last.run, error: error ?? undefined })),
    ).finally(() => stop.abort());
    return () => stop.abort();
  }, [id, reloads]);

  return { run: state.run, error: state.error, reload: () => setReloads((count) => count + 1) };
}

type Show = (reply: Envelope<RunView>) => void;

async function follow(id: string, signal: AbortSignal, show: Show): Promise<void> {
  let reply = await loadSteps(id, signal, show);
  while (!signal.aborted) {
    show(reply);
    if (reply.ok && reply.data.endedAt === null) reply = await followLive(id, signal, show);
    else if (reply.ok) reply = await awaitResume(reply.data, signal);
    else {
      await pause(reply.error.retryable ? RECONNECT_MS : 5 * RECONNECT_MS, signal);
      reply = await loadSteps(id, signal);
    }
  }
}

/** Returns the first reply in which the run has ended, or which is an error. */
async function followLive(id: string, signal: AbortSignal, show: Show): Promise<Envelope<RunView>> {
  const listening = new AbortController();
  let isStale = false;
  listen(id, AbortSignal.any([signal, listening.signal]), () => {
    isStale = true;
  });
  // A large run takes longer to read, and so is read less often.
  for (let took = 0; ; ) {
    await pause(Math.max(LEAST_GAP_MS, 2 * took), signal);
    if (!isStale && !signal.aborted) continue;
    isStale = false;
    const began = Date.now();
    const reply = await loadSteps(id, signal);
    took = Date.now() - began;
    if (!reply.ok || reply.data.endedAt !== null || signal.aborted) {
      listening.abort();
      return reply;
    }
    show(reply);
  }
}

/** An ended run has no stream, yet somebody may resume it. */
async function awaitResume({ id, endedAt }: RunView, signal: AbortSignal): Promise<Envelope<RunView>> {
  for (let took = 0; ; ) {
    await pause(Math.max(ENDED_GAP_MS, 20 * took), signal);
    if (document.hidden && !signal.aborted) continue;
    const began = Date.now();
    const reply = await get<RunView>(address(['runs', id]), signal);
    took = Date.now() - began;
    if (!reply.ok) return reply;
    if (reply.data.endedAt !== endedAt) return loadSteps(id, signal);
  }
}

/** `partial` gets the first page at once, so that a large run shows before all of it has arrived. */
async function loadSteps(id: string, signal: AbortSignal, partial?: Show) {
  let reply = await get<RunView>(address(['runs', id]), signal);
  if (reply.data?.cursor) partial?.(reply);
  while (reply.ok && reply.data.cursor) {
    const next = await get<RunView>(address(['runs', id], { cursor: reply.data.cursor }), signal);
    if (!next.ok) return next;
    reply = {
      ...reply,
      data: { ...reply.data, cursor: next.data.cursor, steps: [...reply.data.steps, ...next.data.steps] },
    };
  }
  return reply;
}

/** A browser opens only six connections to a server, so a tab that is out of view gives its stream up. */
async function listen(id: string, signal: AbortSignal, changed: () => void): Promise<void> {
  let after = 0;
  while (!signal.aborted) {
    const flipped = new AbortController();
    const current = AbortSignal.any([signal, flipped.signal]);
    document.addEventListener('visibilitychange', () => flipped.abort(), { signal: current });
    if (!document.hidden) {
      for await (const seq of eventsOf(id, after, current)) {
        after = seq;
        changed();
      }
      changed();
    }
    await pause(RECONNECT_MS, current);
    flipped.abort();
  }
}

/** The number of the last event so far, whenever something arrives. EventSource cannot send a token. */
async function* eventsOf(id: string, after: number, signal: AbortSignal): AsyncGenerator<number> {
  try {
    const { body } = await fetch(address(['runs', id, 'events'], { after }), { headers: authorization(), signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let last = after;
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      for (const [, seq] of chunk.value.matchAll(/^id: (\d+)\n/gm)) last = Number(seq);
      yield last;
    }
  } catch {
    // The next read of the run reports the lost connection.
  }
}
