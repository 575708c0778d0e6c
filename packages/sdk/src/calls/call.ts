import { didYouMean, invalid, WritError } from '@writ/kernel';
import * as z from 'zod';
import type { Caller, DriveOptions, Envelope, Target, Writ } from '../api.ts';
import { failure } from '../envelope.ts';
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
  const problems = parsed.error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') {
      const hint = known.length > 0 ? `The keys are: ${known.join(', ')}.` : 'It takes no keys.';
      return issue.keys.map((key) => ({ message: `unknown key "${key}"`, hint: didYouMean(key, known) ?? hint }));
    }
    const where = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'the request';
    const what = issue.input === undefined ? 'missing' : `wrong: ${issue.message.replace(/^Invalid \w+: /, '')}`;
    return [{ message: `${where} is ${what}` }];
  });
  throw invalid(problems.map((problem) => ({ code: 'invalid', ...problem })));
}

const GOES_WITH = { file: 'text', args: 'operation', with: 'operation' };

/** On the wire a target is one flat object, since not every client can offer a choice between objects. */
export function withTarget<Request extends object>(request: Request): Request & Target {
  const given = ['capability', 'text', 'operation'].filter((key) => key in request);
  if (given.length !== 1) throw new WritError('invalid', 'give exactly one of "capability", "text" and "operation"');
  for (const [key, owner] of Object.entries(GOES_WITH)) {
    if (!(key in request) || owner in request) continue;
    const hint = owner === 'operation' ? `A capability's values go in "inputs".` : undefined;
    throw new WritError('invalid', `"${key}" goes only with "${owner}"`, { hint });
  }
  return request as Request & Target;
}
