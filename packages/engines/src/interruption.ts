import type { EngineContext } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

type Signals = Pick<EngineContext, 'signal' | 'cancel'>;

/** Throws unless new work may start. */
export function throwIfInterrupted({ signal, cancel }: Signals): void {
  signal.throwIfAborted();
  if (cancel.aborted) throw cancelled();
}

/** Runs `work` with one signal that stands for both of the step's, and leaves no listener behind. */
export async function interruptible<T>(context: Signals, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  throwIfInterrupted(context);
  const stop = new AbortController();
  const releases = [
    onAbort(context.signal, () => stop.abort(context.signal.reason)),
    onAbort(context.cancel, () => stop.abort(cancelled())),
  ];
  try {
    return await work(stop.signal);
  } finally {
    for (const release of releases) release();
  }
}

/** Calls `listener` when the signal aborts, or now if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

/** The same failure, for a write that may have taken effect. */
export function withUnknownOutcome(error: unknown): WritError {
  if (!(error instanceof WritError)) {
    const message = error instanceof Error ? error.message : String(error);
    return new WritError('cancelled', message, { cause: error, outcomeUnknown: true });
  }
  const { code, message, ...rest } = error.data;
  const output = error.output && { output: error.output };
  return new WritError(code, message, { ...rest, ...output, cause: error, outcomeUnknown: true });
}

export function cancelled(): WritError {
  return new WritError('cancelled', 'the step was cancelled');
}
