import { type Service, WritError } from '@writ/sdk';
import { Hono, type MiddlewareHandler } from 'hono';
import type { Env, Exchange } from './context.ts';
import { tokenOf } from './guards/access.ts';
import { readObject } from './guards/body.ts';
import type { ServeOptions } from './options.ts';
import { send, success } from './reply.ts';

/**
 * What the page calls to sign a person in and out. The issuer sends the browser back to the page, at `/auth/callback`.
 * A session is a bearer token like any other, so there is no cookie that another site could ride on.
 */
export function signInRoutes(service: Service, { url }: ServeOptions, anyone: MiddlewareHandler<Env>): Hono<Env> {
  const callbackOf = (c: Exchange) => `${url ?? new URL(c.req.url).origin}/auth/callback`;
  const signIn = () => {
    if (service.signIn) return service.signIn;
    throw new WritError('not_found', 'this server has no issuer to sign in at', { hint: 'Use a token.' });
  };

  return new Hono<Env>()
    .get('/issuer', anyone, (c) => send(c, success({ issuer: service.signIn?.issuer ?? null })))
    .post('/begin', anyone, async (c) => send(c, await signIn().begin({ callback: callbackOf(c) })))
    .post('/finish', anyone, async (c) => {
      const { query, attempt } = await readObject(c);
      if (typeof query !== 'string' || typeof attempt !== 'string')
        throw new WritError('invalid', 'finishing a sign-in takes "query" and "attempt", as text');
      return send(c, await signIn().finish({ returnedTo: `${callbackOf(c)}?${new URLSearchParams(query)}`, attempt }));
    })
    .post('/sign-out', anyone, async (c) => {
      await service.signOut(tokenOf(c));
      return send(c, success({}));
    });
}
