import { setImmediate as nextTurn } from 'node:timers/promises';
import type { MiddlewareHandler } from 'hono';
import type { Env } from '../context.ts';

/**
 * Lets in one POST for each turn of the event loop. Starting a run hardly ever yields, so a burst of them would
 * otherwise hold up the health check, the event streams and every run's timers until the last was done.
 */
export function pacePosts(): MiddlewareHandler<Env> {
  let last = Promise.resolve();
  return async (c, next) => {
    if (c.req.method === 'POST') {
      last = last.then(() => nextTurn());
      await last;
    }
    await next();
  };
}
