import type { FoundSecret, SecretFinder } from '@writ/engine-api';
import { isObject, type JsonObject } from '@writ/kernel';
import type { Providers } from '../model/parts.ts';
import { isStandIn } from '../model/stand-in.ts';
import type { Found } from '../registry/operations.ts';

type Finder = { readonly owner: string; readonly finder: SecretFinder };
type Search = {
  readonly finders: readonly Finder[];
  readonly read: ((text: string) => string) | undefined;
  readonly found: FoundSecret[];
};

const findersOf = new WeakMap<Providers, readonly Finder[]>();

/** All that the providers recognize anywhere within a value. Each text is searched as `read` gives it. */
export function recognized(providers: Providers, value: unknown, read?: (text: string) => string): FoundSecret[] {
  let finders = findersOf.get(providers);
  if (!finders) {
    finders = [...providers.values()].flatMap(({ name, secretFinder: finder }) =>
      finder ? { owner: name, finder } : [],
    );
    findersOf.set(providers, finders);
  }
  const found: FoundSecret[] = [];
  collect({ finders, read, found }, value);
  return found;
}

function collect(search: Search, value: unknown): void {
  if (typeof value === 'string') ask(search, search.read?.(value) ?? value);
  // A stand-in was looked through when it was new.
  if (typeof value !== 'object' || value === null || isStandIn(value)) return;
  if (isObject(value)) ask(search, value);
  for (const member of Object.values(value)) collect(search, member);
}

function ask({ finders, found }: Search, value: string | JsonObject): void {
  for (const { owner, finder } of finders)
    for (const secret of finder.find(value)) found.push({ ...secret, name: `${owner}:${secret.name}` });
}

/** The texts that an operation marks in its parameters or its output. */
export function marked({ provider, operation }: Found, part: 'params' | 'output', value: unknown): FoundSecret[] {
  const paths = (part === 'params' ? operation.secretParams : operation.secretOutput) ?? [];
  return paths.flatMap((path) => textsAt(provider.name, value, path.split('.'), [part]));
}

/** Every text at or below `path`. `trail` holds the keys that led to `value`. */
export function textsAt(
  owner: string,
  value: unknown,
  path: readonly string[],
  trail: readonly string[],
): FoundSecret[] {
  if (typeof value === 'string')
    return path.length > 0 ? [] : [{ name: `${owner}:${trail.slice(1).join('.') || trail[0]}`, value, path: trail }];
  if (typeof value !== 'object' || value === null) return [];
  const [wanted = '*', ...rest] = path;
  return Object.entries(value)
    .filter(([key]) => wanted === '*' || wanted === key)
    .flatMap(([key, member]) => textsAt(owner, member, rest, Array.isArray(value) ? trail : [...trail, key]));
}

/** The inputs or variables, among `values`, that `sources` names. They are recorded under `field`. */
export function namedAsSecret(
  sources: readonly (readonly string[])[] | undefined,
  root: 'inputs' | 'vars',
  values: unknown,
  field: string = root,
): FoundSecret[] {
  return (sources ?? []).flatMap(([name, ...path]) => (name === root ? textsAt(root, values, path, [field]) : []));
}
