import type * as z from 'zod';
import { checked } from '../api/check.ts';
import { failure } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { Caller, DriveOptions } from '../api/requests.ts';
import { REQUESTS } from '../api/requests.ts';
import { overWire } from '../api/wire.ts';
import type { Writ } from '../api/writ.ts';
import { envelope } from './replies/fields.ts';

/** One of the SDK's calls, for a server that offers it to others. */
export interface Call {
  readonly summary: string;
  /** `read` only looks. `run` acts with the user's credentials, as `plan` does too. `answer` is for people alone. */
  readonly access: 'read' | 'run' | 'answer';
  /** It refuses unknown keys, and has no `actor` or `by`. */
  readonly request: z.ZodObject;
  /** The whole envelope. */
  readonly reply: z.ZodType;
  /** Checks the request, and makes the call as this caller. It never throws. */
  invoke(writ: Writ, request: unknown, caller: Caller, options?: DriveOptions): Promise<Envelope<unknown>>;
}

type Frozen<T> = unknown extends T ? T : { readonly [Key in keyof T]: Frozen<T[Key]> };

type Method<Data> = (request: never, options?: DriveOptions) => Promise<Envelope<Data>>;
type Row = Pick<Call, 'access' | 'summary' | 'reply'> & { readonly method: (writ: Writ) => Method<unknown> };

/** It compiles only if the method gives what `data` promises. */
export function row<Data extends z.ZodType>(
  access: Call['access'],
  summary: string,
  data: Data,
  method: (writ: Writ) => Method<Frozen<NoInfer<z.output<Data>>>>,
): Row {
  return { access, summary, reply: envelope(data), method };
}

/** Joins each row to the request of the same name. */
export function defineCalls<Name extends keyof typeof REQUESTS>(rows: Record<Name, Row>): Record<Name, Call> {
  const calls = Object.entries<Row>(rows).map(([name, { method, ...described }]) => {
    const request = overWire<z.ZodObject>(REQUESTS[name as Name]);
    const invoke: Call['invoke'] = async (writ, input, { actor, by, groups, workload }, options) => {
      try {
        // A search has a `by` of its own, which is a filter.
        const caller = { actor, groups, workload, ...(!request.shape.by && { by }) };
        return await method(writ)({ ...checked(request, input), ...caller } as never, options);
      } catch (error) {
        return failure(error);
      }
    };
    return [name, { ...described, request, invoke }];
  });
  return Object.fromEntries(calls);
}
