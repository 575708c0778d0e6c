import { type ErrorData, invalid } from '@writ/kernel';
import * as z from 'zod';
import type { Caller, DriveOptions, Envelope, Writ } from '../api.ts';
import { failure } from '../envelope.ts';
import { unknownKey } from './guard.ts';
import { envelope } from './replies.ts';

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

/** It compiles only if the call takes what `request` gives, and gives what `data` promises. */
export function defineCall<Request extends z.ZodObject, Data extends z.ZodType>(
  access: Call['access'],
  summary: string,
  [request, data]: [Request, Data],
  call: (
    writ: Writ,
    request: z.output<Request> & Caller,
    options?: DriveOptions,
  ) => Promise<Envelope<Frozen<NoInfer<z.output<Data>>>>>,
): Call {
  return {
    summary,
    access,
    request,
    reply: envelope(data),
    async invoke(writ, input, { actor, by }, options) {
      try {
        return await call(writ, { ...checked(request, input), actor, by }, options);
      } catch (error) {
        return failure(error);
      }
    },
  };
}

export function checked<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const known = Object.keys(schema.shape);
  const problems = parsed.error.issues.flatMap((issue): ErrorData[] => {
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, known));
    const where = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'the request';
    const what = issue.input === undefined ? 'missing' : `wrong: ${issue.message.replace(/^Invalid \w+: /, '')}`;
    return [{ code: 'invalid', message: `${where} is ${what}` }];
  });
  throw invalid(problems);
}
