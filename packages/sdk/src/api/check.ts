import { didYouMean, type ErrorData, invalid, isObject, WritError } from '@writ/kernel';
import * as z from 'zod';
import { failure } from './envelope.ts';
import { REQUESTS } from './requests.ts';
import { withTarget } from './target.ts';

const CALLER = z.object({
  actor: z.enum(['person', 'agent']).optional(),
  by: z.string().optional(),
  groups: z.array(z.string()).optional(),
  workload: z.string().optional(),
});
const TYPES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/**
 * The same calls, refusing a request that no compiler has checked. Otherwise `dryrun: true` would be passed over, and
 * `actor: 'Agent'` would be taken for a person. `group` starts their names in `REQUESTS`. Streams have no row there.
 */
export function withChecks<Calls extends object>(calls: Calls, group = ''): Calls {
  const entries = Object.entries(calls).map(([name, call]) => {
    const row = (group + name) as keyof typeof REQUESTS;
    const checking = async (request: unknown = {}, ...rest: unknown[]) => {
      try {
        return await call(checkedCall(name, REQUESTS[row], request), ...rest);
      } catch (error) {
        return failure(error);
      }
    };
    return [name, row in REQUESTS ? checking : call];
  });
  return Object.fromEntries(entries);
}

/** The request without its undefined keys. */
function checkedCall(name: string, schema: z.ZodObject, request: unknown): object {
  if (!isObject(request)) {
    const [first] = Object.keys(schema.shape);
    throw new WritError('invalid', `the request of ${name} must be an object`, {
      hint: first && `Write ${name}({${first}: …}).`,
    });
  }
  const given = Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
  const { actor, by, groups, workload, ...own } = given;
  checked(CALLER, { actor, by, groups, workload });
  checked(schema, own);
  return schema.shape.capability && schema.shape.operation ? withTarget(given) : given;
}

/** The input, or an error that lists all its problems. */
export function checked<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.flatMap((issue): ErrorData[] => {
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, keysAt(schema, issue.path)));
    const where = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'the request';
    return [{ code: 'invalid', message: `${where} ${faultOf(issue)}` }];
  });
  throw invalid(problems);
}

function faultOf(issue: z.core.$ZodIssue): string {
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_type') return `must be ${TYPES[issue.expected] ?? issue.expected}`;
  return `is wrong: ${issue.message.replace(/^Invalid \w+: /, '')}`;
}

function keysAt(schema: unknown, [key, ...rest]: readonly PropertyKey[]): string[] {
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (!(inner instanceof z.ZodObject)) return [];
  return key === undefined ? Object.keys(inner.shape) : keysAt(inner.shape[String(key)], rest);
}

function unknownKey(key: string, known: readonly string[]): ErrorData {
  const hint = known.length > 0 ? `The keys are: ${known.join(', ')}.` : 'It takes no keys.';
  return { code: 'invalid', message: `unknown key "${key}"`, hint: didYouMean(key, known) ?? hint };
}
