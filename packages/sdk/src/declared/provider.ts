import type { Charter } from '@writ/charter';
import type { Provider } from '@writ/engine-api';
import { type ErrorData, invalid } from '@writ/kernel';
import { addressOf, connect, variablesOf } from './connection.ts';

type Declarations = NonNullable<Charter['providers']>;

/**
 * `base` with the providers that the charter declares. One replaces a provider of the same name unless that `isFixed`.
 * No description is read until one of its operations is needed. `home` is Writ's own folder.
 */
export function withDeclared(
  base: readonly Provider[],
  { project, providers = {} }: Charter,
  { home, isFixed }: { readonly home: string; isFixed(provider: Provider): boolean },
): Provider[] {
  const taken = ['agent', ...base.filter(isFixed).map(({ name }) => name)];
  const problems = Object.entries(providers)
    .filter(([name]) => taken.includes(name))
    .map(
      ([name, { position }]): ErrorData => ({
        code: 'invalid',
        message: `the name "${name}" is taken by Writ or by a plugin`,
        hint: `Give this provider another name, such as ${name}-api.`,
        position,
      }),
    );
  if (problems.length > 0) throw invalid(problems);
  return [
    ...base.filter(({ name }) => !Object.hasOwn(providers, name)),
    ...Object.entries(providers).map(([name, declared]) => providerOf(name, declared, { project, home })),
  ];
}

function providerOf(
  name: string,
  declared: Declarations[string],
  folders: { project: string; home: string },
): Provider {
  const { url, token, user, password } = variablesOf(name);
  const open = async () => (await import('./service.ts')).openService(declared, folders);
  let opened: ReturnType<typeof open> | undefined;
  const service = () => (opened ??= open());
  return {
    name,
    summary: `The API that ${declared.openapi} describes`,
    operations: [],
    catalogue: async () => (await service()).catalogue,
    variables: [url, user],
    secretVariables: [token, password],
    connect: async (host) => connect(name, host, (await service()).table),
    async classifyRequest({ method, url: asked }, { env }) {
      const target = URL.parse(asked);
      if (!target || target.origin !== URL.parse(env[url] ?? '')?.origin) return undefined;
      const { table, classify } = await service();
      const root = addressOf(name, env, table).pathname.replace(/\/?$/, '/');
      return target.pathname.startsWith(root) ? classify(method, target.pathname.slice(root.length)) : undefined;
    },
  };
}
