import { type Call, type Caller, type Identity, type Role, type Service, WritError } from '@writ/sdk';
import type { MiddlewareHandler } from 'hono';
import type { Env, Exchange } from '../context.ts';
import type { ServeOptions } from '../options.ts';
import { createRateLimit } from './rate.ts';

export type Access = Call['access'];

/** The roles that have each kind of access. */
export const HOLDERS: Readonly<Record<Access, readonly Role[]>> = {
  read: ['viewer', 'agent', 'operator', 'approver'],
  run: ['agent', 'operator', 'approver'],
  answer: ['approver'],
};

export const may = (role: Role, access: Access): boolean => HOLDERS[access].includes(role);

export function demand({ name, role }: Identity, access: Access, what: string): void {
  if (may(role, access)) return;
  throw new WritError('forbidden', `the token ${name} has the role ${role}, which cannot ${what}`, {
    hint: `That takes the role ${HOLDERS[access].join(' or ')}.`,
  });
}

/** Who a call is made as. It comes from the token alone. */
export function callerOf({ name, role }: Identity): Caller {
  return { actor: role === 'agent' ? 'agent' : 'person', by: name };
}

export function tokenOf(c: Exchange): string {
  return /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
}

/** Strangers are counted by address and apart from tokens, so that they cannot use up anyone's share. */
export function createAccess(service: Service, { requestsPerMinute = 3000 }: ServeOptions) {
  const take = createRateLimit(requestsPerMinute);
  const count = (c: Exchange, identity?: Identity) => {
    const seconds = take(identity ? `token ${identity.name}` : `address ${c.env.incoming.socket.remoteAddress}`);
    if (seconds === 0) return;
    c.header('Retry-After', String(seconds));
    throw new WritError('rate_limited', `more than ${requestsPerMinute} requests a minute`, { retryable: true });
  };

  const anyone: MiddlewareHandler<Env> = (c, next) => {
    count(c);
    return next();
  };
  const needs =
    (access: Access): MiddlewareHandler<Env> =>
    async (c, next) => {
      const token = tokenOf(c);
      const identity = token ? await service.identify(token) : undefined;
      count(c, identity);
      if (!identity) {
        c.header('WWW-Authenticate', 'Bearer realm="writ"');
        throw new WritError('unauthorized', token ? 'the token is unknown or revoked' : 'the request has no token', {
          hint: 'Send "Authorization: Bearer TOKEN". To make one: writ token create NAME --role viewer',
        });
      }
      demand(identity, access, `${c.req.method} ${c.req.path}`);
      c.set('identity', identity);
      await next();
    };
  return { anyone, needs };
}
