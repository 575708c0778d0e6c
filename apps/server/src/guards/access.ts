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

const NO_TOKEN = {
  code: 'unauthorized',
  message: 'the request has no token',
  hint: 'Send "Authorization: Bearer TOKEN". To make one: writ token create NAME --role viewer',
};

export const may = (role: Role, access: Access): boolean => HOLDERS[access].includes(role);

export function demand(identity: Identity, access: Access, what: string): void {
  const { role } = identity;
  if (may(role, access)) return;
  throw new WritError('forbidden', `${titleOf(identity)} has the role ${role}, which cannot ${what}`, {
    hint: `That takes the role ${HOLDERS[access].join(' or ')}.`,
  });
}

/** A job may run under a person's name, but that person has not seen what it would answer for. */
export function refuseJob(identity: Identity, what: string): void {
  if (identity.workload)
    throw new WritError('forbidden', `${titleOf(identity)} cannot ${what}`, { hint: 'A person must do that.' });
}

export function titleOf({ name, groups, workload }: Identity): string {
  return workload ? `the job ${workload.subject}` : groups ? name : `the token ${name}`;
}

/** Who a call is made as. It comes from the token alone. */
export function callerOf({ name, role, groups, workload }: Identity): Caller {
  return { actor: role === 'agent' ? 'agent' : 'person', by: name, groups, workload: workload?.subject };
}

export function tokenOf(c: Exchange): string {
  return /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
}

/** Strangers are counted by address and apart from tokens, so that they cannot use up anyone's share. */
export function createAccess(service: Service, { requestsPerMinute = 3000 }: ServeOptions) {
  const take = createRateLimit(requestsPerMinute);
  const count = (c: Exchange, identity?: Identity) => {
    const seconds = take(identity ? `caller ${titleOf(identity)}` : `address ${c.env.incoming.socket.remoteAddress}`);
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
      const { data: identity, error } = token ? await service.authenticate(token) : { data: null, error: NO_TOKEN };
      count(c, identity ?? undefined);
      if (!identity) {
        const refusal = error ?? NO_TOKEN;
        if (refusal.code === 'unauthorized') c.header('WWW-Authenticate', 'Bearer realm="writ"');
        throw WritError.from(refusal);
      }
      demand(identity, access, `${c.req.method} ${c.req.path}`);
      c.set('identity', identity);
      await next();
    };
  return { anyone, needs };
}
