import { CONTRACT_VERSION, failure, type Service, WritError } from '@writ/sdk';
import { Hono } from 'hono';
import { openApi } from './api/openapi.ts';
import { apiRoutes } from './api/routes.ts';
import type { Env } from './context.ts';
import { createAccess } from './guards/access.ts';
import { readBody } from './guards/body.ts';
import { protectiveHeaders } from './guards/headers.ts';
import { checkOrigin } from './guards/origin.ts';
import { pacePosts } from './guards/pace.ts';
import { createMcp } from './mcp.ts';
import type { ServeOptions } from './options.ts';
import { servePage } from './page.ts';
import { send, success } from './reply.ts';
import { signInRoutes } from './sign-in.ts';
import { traced } from './trace.ts';

const HOOK_BYTES = 5 * 1024 * 1024;

/** Every address of the server, and what guards it. */
export async function createApp(service: Service, options: ServeOptions, closing: AbortSignal): Promise<Hono<Env>> {
  const { needs, anyone } = createAccess(service, options);
  const routes = await apiRoutes(service, closing);
  const app = new Hono<Env>();
  let document: object | undefined;

  app.onError((error, c) => {
    const envelope = failure(error);
    if (envelope.error?.code === 'internal')
      options.onNotice?.({ message: `${c.req.method} ${c.req.path} failed`, error: envelope.error });
    return send(c, envelope);
  });
  app.use(traced(service), protectiveHeaders, checkOrigin(options), pacePosts(), (c, next) => {
    if (!closing.aborted) return next();
    c.header('Connection', 'close');
    throw new WritError('unavailable', 'the server is stopping', { retryable: true });
  });

  app.get('/healthz', (c) => send(c, success({ status: 'ok' })));
  app.post('/hooks/:name', anyone, async (c) => {
    const body = await readBody(c, HOOK_BYTES);
    const reply = await service.deliver({ trigger: c.req.param('name'), headers: c.req.header(), body });
    return send(c, reply, reply.data?.outcome === 'started' ? 202 : 200);
  });
  app.route('/auth', signInRoutes(service, options, anyone));
  app.all('/mcp', needs('run'), createMcp(service));
  app.get('/api/openapi.json', needs('read'), (c) => {
    document ??= openApi(routes, CONTRACT_VERSION);
    return c.json(document);
  });
  for (const { method, path, access, handle } of routes) app.on(method, path, needs(access), handle);

  const unknown = (c: { req: { method: string; path: string } }): never => {
    throw new WritError('not_found', `there is no route ${c.req.method} ${c.req.path}`, {
      hint: 'GET /api/openapi.json lists them.',
    });
  };
  app.all('/api/*', needs('read'), unknown);
  if (options.web) app.get('*', servePage(options.web));
  app.all('*', unknown);
  return app;
}
