import type { Connection, ProviderHost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { type Address, addressOf } from './address.ts';
import { installationTokens } from './app.ts';
import { endpoint } from './endpoint.ts';
import { CLOUD_TOKENS, LOGIN_VARIABLES, NETWORK_VARIABLES, pick, SERVER_TOKENS } from './variables.ts';

export async function connect(host: ProviderHost): Promise<Connection> {
  const address = addressOf(host.env);
  const token = await credential(host, address);
  return {
    rest: endpoint(address, 'rest', token),
    graphql: endpoint(address, 'graphql', token),
    env: {
      ...pick(host.env, NETWORK_VARIABLES),
      GH_HOST: address.host,
      [address.cloud ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN']: await token(),
      GH_PROMPT_DISABLED: '1',
      GH_NO_UPDATE_NOTIFIER: '1',
      GH_TELEMETRY: 'false',
    },
  };
}

/** What gives today's token: a variable's, a GitHub App's, or that of `gh`'s login. */
export async function credential(host: ProviderHost, address: Address): Promise<() => Promise<string>> {
  const names = address.cloud ? CLOUD_TOKENS : [...SERVER_TOKENS, ...CLOUD_TOKENS];
  const variable = names.find((name) => host.env[name]?.trim());
  if (!variable && host.env.GITHUB_APP_ID) return installationTokens(host, address);
  const found = variable ? host.env[variable]?.trim() : await loginToken(host, address);
  if (!found) {
    throw new WritError('credential_missing', `there is no GitHub credential for ${address.host}`, {
      hint: `Set ${names[0]}, or run: gh auth login${address.host === 'github.com' ? '' : ` --hostname ${address.host}`}`,
    });
  }
  const token = host.secret(variable ?? 'GH_LOGIN_TOKEN', found);
  if (/[^!-~]/.test(token)) {
    throw new WritError('invalid', `${variable ?? "gh's login"} holds a character that no token has`, {
      hint: 'Look for a space or line break inside it.',
    });
  }
  return async () => token;
}

async function loginToken(host: ProviderHost, address: Address): Promise<string | undefined> {
  const env = { ...pick(host.env, LOGIN_VARIABLES), GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false' };
  const reply = await host.run(['gh', 'auth', 'token', `--hostname=${address.host}`], env);
  return reply?.exitCode === 0 ? reply.stdout.trim() : undefined;
}
