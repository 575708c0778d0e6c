import type { Operation, Provider } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Classifier } from '../model/action.ts';
import type { Providers } from '../model/parts.ts';
import type { Found } from '../registry/operations.ts';
import { knownOf, type Params, UNKNOWN, unknownIn } from './unknown.ts';

type Asked = Found & { readonly params: Params };

/** What a request to a provider such as `forge` stands for. It stays as it is while a value that decides is unknown. */
export async function route<Request extends Asked>({ providers, host }: Classifier, asked: Request): Promise<Request> {
  const { router, name } = asked.provider;
  const unknown = unknownIn(asked.params);
  if (!router || router.by.some((each) => unknown.includes(each))) return asked;
  const choice = await router.choose(knownOf(asked.params), host(asked.provider));
  if (!choice) return asked;
  const found = candidatesOf(providers, asked).find(({ provider }) => provider.name === choice.provider);
  if (!found) {
    throw new WritError(
      'invalid',
      `${name} cannot use ${choice.provider}: this project has its own provider of that name`,
      {
        hint: `Use that provider directly, or rename it.`,
      },
    );
  }
  const awaited = Object.fromEntries(unknown.map((each) => [each, UNKNOWN]));
  return { ...asked, ...found, params: { ...choice.params, ...awaited } };
}

/** Each operation that a router's may stand for. */
export function candidatesOf(providers: Providers, { provider: { router }, operation }: Found): Found[] {
  return (router?.among ?? []).flatMap((name) => {
    const provider = providers.get(name);
    const row = provider && rowOf(provider, operation.name);
    return row ? { provider, operation: row } : [];
  });
}

/** What the routers call these operations of a provider: `forge pr merge` for `github pr merge`. */
export function routedNames(providers: Providers, owner: string, operations: readonly string[]): string[] {
  const routers = [...providers.values()].filter(({ router }) => router?.among.includes(owner));
  return routers.flatMap((router) =>
    operations.filter((each) => rowOf(router, each)).map((each) => `${router.name} ${each}`),
  );
}

const rowOf = ({ operations }: Provider, name: string): Operation | undefined =>
  operations.find((row) => row.name === name);
