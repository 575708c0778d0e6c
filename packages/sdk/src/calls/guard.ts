import { didYouMean, type ErrorData, invalid, isObject, WritError } from '@writ/kernel';
import { failure } from '../envelope.ts';
import { CALLER, type Kind, type Shape } from './shapes.ts';
import { withTarget } from './target.ts';

const KINDS = {
  text: ['text', (value) => typeof value === 'string'],
  number: ['a number', (value) => typeof value === 'number'],
  flag: ['true or false', (value) => typeof value === 'boolean'],
  list: ['a list', Array.isArray],
  map: ['an object', isObject],
  content: ['text or bytes', (value) => typeof value === 'string' || value instanceof Uint8Array],
  any: ['anything', () => true],
} satisfies Record<Extract<Kind, string>, [string, (value: unknown) => boolean]>;

/**
 * The same calls, refusing a request that no compiler has checked. Otherwise `dryrun: true` would be passed over, and
 * `actor: 'Agent'` would be taken for a person.
 */
export function guarded<Calls extends object>(calls: Calls, shapes: Readonly<Record<string, Shape>>): Calls {
  const entries = Object.entries(calls).map(([name, call]) => {
    const shape = shapes[name];
    if (!shape) return [name, call];
    const checking = async (request: unknown = {}, ...rest: unknown[]) => {
      try {
        return await call(checked(name, shape, request), ...rest);
      } catch (error) {
        return failure(error);
      }
    };
    return [name, checking];
  });
  return Object.fromEntries(entries);
}

export function unknownKey(key: string, known: readonly string[]): ErrorData {
  const hint = known.length > 0 ? `The keys are: ${known.join(', ')}.` : 'It takes no keys.';
  return { code: 'invalid', message: `unknown key "${key}"`, hint: didYouMean(key, known) ?? hint };
}

/** The request without its undefined keys. */
function checked(call: string, { needs = [], takes }: Shape, request: unknown): object {
  const known = Object.keys(takes);
  if (!isObject(request)) {
    const hint = known.length > 0 ? `Write ${call}({${known[0]}: …}).` : undefined;
    throw new WritError('invalid', `the request of ${call} must be an object`, { hint });
  }
  const kinds = new Map<string, Kind>(Object.entries({ ...CALLER, ...takes }));
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  const problems = given.flatMap(([key, value]): ErrorData[] => {
    const kind = kinds.get(key);
    if (!kind) return [unknownKey(key, known)];
    const [wanted, fits] =
      typeof kind === 'string' ? KINDS[kind] : [`one of ${kind.join(', ')}`, () => kind.includes(value as string)];
    return fits(value) ? [] : [{ code: 'invalid', message: `"${key}" must be ${wanted}` }];
  });
  for (const key of needs) {
    if (request[key] === undefined) problems.push({ code: 'invalid', message: `"${key}" is missing` });
  }
  if (problems.length > 0) throw invalid(problems);
  return 'operation' in takes ? withTarget(Object.fromEntries(given)) : Object.fromEntries(given);
}
