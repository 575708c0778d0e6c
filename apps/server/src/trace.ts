import type { Service } from '@writ/sdk';
import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import type { Env } from './context.ts';

/** Tells the service of each request but the health checks. */
export function traced(service: Service): MiddlewareHandler<Env> {
  return async (c, next) => {
    const start = Date.now();
    await next();
    if (c.req.path === '/healthz') return;
    const route = matchedRoutes(c).find(({ path }) => path !== '/*')?.path ?? '/*';
    const traceparent = c.req.header('traceparent');
    service.trace({
      method: c.req.method,
      route,
      status: c.res.status,
      start,
      end: Date.now(),
      traceparent,
    });
  };
}
