import { parseArgs } from 'node:util';
import type { Classified } from '@writ/engine-api';
import { fieldsOf as bodyFields } from '@writ/forges';
import type { Json, JsonObject } from '@writ/kernel';
import { action } from './names.ts';
import { classifyApiRequest } from './request.ts';

const text = { type: 'string' } as const;
const on = { type: 'boolean' } as const;
const OPTIONS = {
  method: { ...text, short: 'X' },
  field: { ...text, short: 'F', multiple: true },
  'raw-field': { ...text, short: 'f', multiple: true },
  header: { ...text, short: 'H', multiple: true },
  preview: { ...text, short: 'p' },
  jq: { ...text, short: 'q' },
  template: { ...text, short: 't' },
  include: { ...on, short: 'i' },
  input: text,
  hostname: text,
  cache: text,
  paginate: on,
  slurp: on,
  silent: on,
  verbose: on,
} as const;

/** What `gh api` does with these arguments. */
export async function classifyGhApi(args: readonly string[], standardInput?: string): Promise<Classified[]> {
  const parsed = parse(args);
  const [target, ...others] = parsed?.positionals ?? [];
  const overrides = parsed?.values.header?.some((header) => /method/i.test(header));
  if (!parsed || target === undefined || others.length > 0 || overrides) {
    return [{ ...action('api', { effect: 'destroy', detail: 'a request that Writ cannot classify' }), unclear: true }];
  }
  const { method, field = [], 'raw-field': raw = [], input } = parsed.values;
  const sends = field.length + raw.length > 0 || input !== undefined;
  const path = target.replace(/^https?:\/\/[^/]+(\/api(\/v3)?(?=\/))?/i, '');
  const body =
    input === '-' && field.length + raw.length === 0 && standardInput ? bodyFields(standardInput) : undefined;
  const fields = input === undefined ? fieldsOf(raw, field) : body;
  return classifyApiRequest({
    method: method ?? (sends ? 'POST' : 'GET'),
    path,
    fields: fields && !body && path === 'graphql' ? { ...fields, variables: fields } : fields,
  });
}

function parse(args: readonly string[]) {
  try {
    // gh reads `-X=DELETE` as `-X DELETE`.
    const words = args.map((word) => word.replace(/^(-i*[XFfHpqt])=(?=.)/, '$1'));
    return parseArgs({ args: words, options: OPTIONS, allowPositionals: true });
  } catch {
    return undefined;
  }
}

/** A value that gh reads from a file or fills in becomes an empty object: given, but not known. */
function fieldsOf(raw: readonly string[], typed: readonly string[]): JsonObject | undefined {
  const split = (pair: string): [string, string] => [pair.split(/[=[]/)[0] ?? '', pair.slice(pair.indexOf('=') + 1)];
  const value = (given: string): Json => {
    if (/^@|\{(owner|repo|branch)\}|:(owner|repo|branch)\b/.test(given)) return {};
    return given === 'true' || given === 'false' ? given === 'true' : given;
  };
  const pairs = [...raw.map(split), ...typed.map(split).map(([name, given]) => [name, value(given)] as const)];
  const plain = [...raw, ...typed].map((pair) => pair.split('=')[0] ?? '').filter((name) => !name.includes('['));
  return new Set(plain).size === plain.length ? Object.fromEntries(pairs) : undefined;
}
