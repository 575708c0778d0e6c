import type { Environment, Forge, GitLogins, Provider, ProviderHost } from '@writ/engine-api';
import { toErrorData, WritError } from '@writ/kernel';

/** The logins of the forges that these providers declare. A token is looked for when git first needs it. */
export function gitLoginsOf(
  providers: readonly Provider[],
  env: Environment,
  hostOf: (provider: Provider) => ProviderHost,
): GitLogins {
  const forges = providers.flatMap((provider) => (provider.forges ?? []).map((forge) => ({ forge, provider })));
  const connected = new Map<Forge, ReturnType<Forge['connect']>>();

  function connect(forge: Forge, provider: Provider) {
    const connection = connected.get(forge) ?? forge.connect(hostOf(provider));
    connected.set(forge, connection);
    connection.catch(() => connected.delete(forge));
    return connection;
  }

  return {
    env,
    async forgeLogin(origin) {
      const remedies: string[] = [];
      for (const { forge, provider } of forges) {
        let isHere = false;
        try {
          isHere = forge.origin(env) === origin;
          if (isHere) return { username: forge.username, token: await (await connect(forge, provider))() };
        } catch (error) {
          // Another forge may serve the same origin. One with a malformed address may be the one that was meant.
          const { code, message, hint } = toErrorData(error);
          if (isHere && code !== 'credential_missing') throw error;
          remedies.push(isHere ? (hint ?? message) : `${message}. ${hint ?? ''}`);
        }
      }
      const setUps = forges.map(({ forge }) => forge.setUp(origin)).join('; ');
      throw new WritError('credential_missing', `git has no login for ${origin}`, {
        hint: remedies.join(' ') || `Give git a credential helper${setUps && `, or set a forge's token: ${setUps}`}.`,
      });
    },
  };
}
