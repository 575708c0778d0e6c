import type { RunContext, Step } from '../model/context.ts';

const queues = new WeakMap<RunContext, Map<string, Promise<unknown>>>();

/** Runs one piece of work with this name at a time. A run has one owner, so a queue in memory is enough. */
export async function withMutex<T>({ run, cancel, deadline }: Step, name: string, work: () => Promise<T>): Promise<T> {
  const queue = queues.get(run) ?? new Map<string, Promise<unknown>>();
  queues.set(run, queue);
  const ahead = queue.get(name);
  const done = Promise.withResolvers<void>();
  queue.set(
    name,
    Promise.all([ahead, done.promise]).then(() => {}),
  );
  try {
    if (ahead) await unlessAborted(ahead, AbortSignal.any([cancel, deadline]));
    return await work();
  } finally {
    done.resolve();
  }
}

function unlessAborted(promise: Promise<unknown>, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    promise.then(resolve).finally(() => signal.removeEventListener('abort', abort));
  });
}
