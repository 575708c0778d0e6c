import type { Calls } from '@writ/engine-api';
import { didYouMean, WritError } from '@writ/kernel';
import { apiVersionOf, isBuiltIn, type Kind, kindsNamed, STABLE_KINDS, spell, splitApiVersion } from './kinds.ts';
import { apiPath } from './paths.ts';

export type Rest = Calls['rest'];

type Resource = { name: string; kind: string; namespaced: boolean; shortNames?: string[] };
type AggregatedResource = { resource: string; responseKind?: { kind: string }; scope: string; shortNames?: string[] };
type Index = {
  items?: { metadata: { name?: string }; versions?: { version: string; resources?: AggregatedResource[] }[] }[];
  versions?: string[];
  groups?: { versions: { groupVersion: string }[] }[];
};

/** Everything in one reply. A server that cannot do that answers with a plain list of its groups. */
const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

/** The kind that a name, a plural or a short name stands for, in the version that the cluster prefers. */
export async function findKind(call: Rest, word: string): Promise<Kind | undefined> {
  const [stable] = kindsNamed(word, STABLE_KINDS);
  if (stable) return stable;
  const matches = kindsNamed(word, await discover(call));
  const spellings = [...new Set(matches.map(spell))];
  const builtIn = matches.find(({ group }) => isBuiltIn(group));
  if (builtIn || spellings.length < 2) return builtIn ?? matches[0];
  throw new WritError('invalid', `"${word}" names several kinds`, { hint: `Write one of: ${spellings.join(', ')}.` });
}

export async function mustFindKind(call: Rest, word: string): Promise<Kind> {
  const kind = await findKind(call, word);
  if (kind) return kind;
  const known = (await discover(call)).flatMap((each) => [each.kind.toLowerCase(), each.plural]);
  throw new WritError('not_found', `the cluster has no kind "${word}"`, { hint: didYouMean(word, known) });
}

/** The kind of an object in a manifest, in exactly its version. */
export async function kindOfObject(
  call: Rest,
  object: { apiVersion: string; kind: string },
): Promise<Kind | undefined> {
  const matches = (kind: Kind) => kind.kind === object.kind && apiVersionOf(kind) === object.apiVersion;
  return STABLE_KINDS.find(matches) ?? (await kindsIn(call, object.apiVersion, [404])).find(matches);
}

export async function discover(call: Rest): Promise<Kind[]> {
  const readIndex = async (url: string) => {
    const index = (await call({ method: 'GET', url, headers: { accept: AGGREGATED } })).body as Index;
    if (index.items) return fromAggregated(index.items);
    const served = index.versions ?? index.groups?.flatMap(({ versions }) => versions.map((each) => each.groupVersion));
    // One add-on that is down must not hide the other groups.
    return (await Promise.all((served ?? []).map((each) => kindsIn(call, each, [403, 404, 503])))).flat();
  };
  return (await Promise.all(['/api', '/apis'].map(readIndex))).flat();
}

function fromAggregated(groups: NonNullable<Index['items']>): Kind[] {
  return groups.flatMap(({ metadata: { name: group = '' }, versions = [] }) =>
    versions.flatMap(({ version, resources = [] }) =>
      resources.flatMap(({ resource: plural, responseKind, scope, shortNames = [] }) =>
        responseKind?.kind
          ? [{ group, version, kind: responseKind.kind, plural, shortNames, namespaced: scope === 'Namespaced' }]
          : [],
      ),
    ),
  );
}

async function kindsIn(call: Rest, apiVersion: string, accept: readonly number[]): Promise<Kind[]> {
  const place = splitApiVersion(apiVersion);
  const { status, body } = await call({ method: 'GET', url: apiPath(place), accept });
  if (status >= 400) return [];
  return ((body as { resources?: Resource[] }).resources ?? [])
    .filter(({ name }) => !name.includes('/'))
    .map(({ name, kind, namespaced, shortNames = [] }) => ({ ...place, kind, plural: name, namespaced, shortNames }));
}
