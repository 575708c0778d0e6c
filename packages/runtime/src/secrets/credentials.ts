import { readFile } from 'node:fs/promises';
import { type Charter, childEnvironment, loadSecrets } from '@writ/charter';
import { tightens } from '@writ/charter/internal';
import type { Connection, GitLogins, Provider, ProviderHost } from '@writ/engine-api';
import { canonicalJson, createSecrets, hasCode, WritError } from '@writ/kernel';
import type { Credentials } from '../model/credentials.ts';
import type { Parts } from '../model/parts.ts';
import { agentSecrets } from '../registry/agents.ts';
import { gitLoginsOf } from './git-logins.ts';
import { createLearned } from './learned.ts';
import { SIGNING_KEY_VARIABLE } from './signing-key.ts';
import { KEY_VARIABLE } from './vault-key.ts';

/** All of a charter that bears on credentials. */
type Settings = Pick<Charter, 'project' | 'env' | 'secrets' | 'agents'> & Parameters<typeof tightens>[0];

const HELPER_TIMEOUT_MS = 120_000;

/** The variables that hold the token of a forge or of Slack. Before edition 2, a charter's `env` can pass one to programs. */
export function platformTokens({ providers }: Pick<Parts, 'providers'>): string[] {
  return [...providers.values()].flatMap((provider) =>
    [provider, ...(provider.forges ?? [])].flatMap((each) => each.tokenVariables ?? []),
  );
}

/** Only for Writ's own packages. */
export async function loadCredentials(parts: Parts, charter: Settings): Promise<Credentials> {
  const secrets = createSecrets();
  const withheld = [
    KEY_VARIABLE,
    SIGNING_KEY_VARIABLE,
    'WRIT_OIDC_CLIENT_SECRET',
    ...parts.providers.values().flatMap((provider) => provider.secretVariables ?? []),
  ];
  if (tightens(charter)) withheld.push(...platformTokens(parts));
  const childEnv = childEnvironment(charter, parts.env, { withheld });
  const run: ProviderHost['run'] = async (argv, env) => {
    try {
      const signal = AbortSignal.timeout(HELPER_TIMEOUT_MS);
      return await (await parts.processes.spawn({ argv, cwd: charter.project, env: { ...childEnv, ...env }, signal }))
        .result;
    } catch (error) {
      if (hasCode(error, 'program_missing')) return undefined;
      throw error;
    }
  };

  const { values, missing } = await loadSecrets(charter, { env: parts.env, run });
  for (const [name, value] of Object.entries(values)) secrets.add(name, value);
  for (const name of [...withheld, ...platformTokens(parts), ...agentSecrets(charter, parts)])
    if (parts.env[name]) secrets.add(`$${name}`, parts.env[name]);

  let origin: Promise<string | undefined> | undefined;
  const findOrigin = () =>
    run(['git', 'remote', 'get-url', 'origin']).then(
      (reply) => (reply?.exitCode === 0 ? reply.stdout.trim() : undefined),
      // A simulated run may start no program.
      (error) => (hasCode(error, 'denied') ? undefined : Promise.reject(error)),
    );

  const host = (provider: Provider): ProviderHost => ({
    env: parts.env,
    run,
    origin: () => (origin ??= findOrigin()),
    readFile: (path) =>
      readFile(path, 'utf8').catch((error) =>
        hasCode(error, 'ENOENT', 'ENOTDIR') ? undefined : Promise.reject(error),
      ),
    rest: (endpoint) => {
      const { signal } = new AbortController();
      const refuse = () => {
        throw new WritError('denied', `${provider.name} may only reach its own endpoint for a credential`);
      };
      const context = { cwd: charter.project, env: childEnv, signal, cancel: signal, connection: { rest: endpoint } };
      return parts.engines.rest.bind({ ...context, checkPath: refuse, checkRedirect: refuse, log() {} });
    },
    secret(name, value) {
      secrets.add(`${provider.name}.${name}`, value);
      return value;
    },
    now: parts.clock.now,
    gitLogins,
  });
  const gitLogins: GitLogins = gitLoginsOf([...parts.providers.values()], parts.env, host);

  const connections = new Map<string, Promise<Connection>>();
  return {
    secrets,
    learned: createLearned(secrets, charter),
    withheld,
    childEnv,
    gitLogins,
    host,
    secret(name) {
      if (Object.hasOwn(values, name)) return values[name] as string;
      if (Object.hasOwn(missing, name) && missing[name]) throw WritError.from(missing[name]);
      throw new WritError('secret_missing', `the secret ${name} is not declared`, {
        hint: 'Add it under "secrets" in writ.yaml.',
      });
    },
    connect(provider, params) {
      const choice = Object.fromEntries(Object.entries(params).filter(([name]) => provider.connectBy?.includes(name)));
      const key = `${provider.name} ${canonicalJson(choice)}`;
      const connection = connections.get(key) ?? provider.connect?.(host(provider), choice) ?? Promise.resolve({});
      connections.set(key, connection);
      connection.catch(() => connections.delete(key));
      return connection;
    },
  };
}
