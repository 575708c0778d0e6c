import { setTimeout as sleep } from 'node:timers/promises';
import { type RunView, type ShownEvent, shownPath } from '@writ/runtime';
import type { Envelope } from '../api/replies.ts';
import type { DriveOptions } from '../api/requests.ts';
import { outcomeOf } from '../runs/lookup.ts';
import type { Context } from './tool.ts';

/** Well inside the minute after which many clients give up on a call. */
const WAIT_SECONDS = 30;
const POLL_MS = 100;

/** Sets a run going, and replies when it stops or the wait is over. The run outlives the call, even a cancelled one. */
export async function attend(
  { writ, signal, progress }: Context,
  seconds: number | undefined,
  drive: (options: DriveOptions) => Promise<Envelope<RunView>>,
): Promise<Envelope<unknown>> {
  const replied = new AbortController();
  const started = Promise.withResolvers<string>();
  const stopped = drive({
    onEvent(event) {
      started.resolve(event.run);
      if (!replied.signal.aborted) tell(progress, event);
    },
  });
  const patience = pause((seconds ?? WAIT_SECONDS) * 1000, AbortSignal.any([signal, replied.signal]));
  const first = await Promise.race([stopped, patience.then(() => started.promise)]);
  replied.abort();
  if (typeof first !== 'string') return first;
  const shown = await writ.show({ run: first });
  return shown.ok ? outcomeOf(shown.data) : shown;
}

/** Shows a run once it has ended, or has come to need something new, or the wait is over. Any process may own it. */
export async function watch(
  { writ, signal, progress }: Context,
  request: { readonly run: string; readonly cursor?: string },
  seconds: number,
): Promise<Envelope<RunView>> {
  const before = await writ.show(request);
  if (!before.ok || seconds === 0 || !isLive(before.data)) return before;
  const { id: run, waiting } = before.data;
  if (waiting.some(({ reason }) => reason === 'host')) return before;
  const deadline = Date.now() + seconds * 1000;
  let [shown, after, isNews]: [Envelope<RunView>, number, boolean] = [before, 0, false];
  do {
    const seen = after;
    for await (const event of writ.events({ run, after })) {
      after = event.seq;
      if (isNews) tell(progress, event);
    }
    isNews = true;
    if (after > seen) shown = await writ.show({ ...request, run });
    if (!shown.ok || !isLive(shown.data) || asksAnew(shown.data, before.data)) return shown;
    await pause(POLL_MS, signal);
  } while (Date.now() < deadline && !signal.aborted);
  return writ.show({ ...request, run });
}

const isLive = ({ status }: RunView) => status === 'running' || status === 'waiting';

function asksAnew(now: RunView, before: RunView): boolean {
  return now.waiting.some(
    ({ step, reason, digest }) =>
      reason !== 'timer' &&
      reason !== 'lock' &&
      !before.waiting.some((old) => old.step === step && old.digest === digest),
  );
}

function tell(progress: Context['progress'], event: ShownEvent): void {
  if (event.type === 'step.started' && !event.compound)
    progress(`${shownPath(event.step)}: ${event.label.slice(0, 200)}`);
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}
