import type { HttpBindings } from '@hono/node-server';
import type { Identity } from '@writ/sdk';
import type { Context } from 'hono';

/** `identity` is set once the token has been checked. */
export type Env = { Bindings: HttpBindings; Variables: { identity: Identity } };

export type Exchange = Context<Env>;
