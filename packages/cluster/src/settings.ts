import type { Environment } from '@writ/engine-api';
import { parseDuration, WritError } from '@writ/kernel';

export type Settings = ReturnType<typeof readSettings>;

const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?$/i;

export function readSettings(env: Environment) {
  const { WRIT_DATABASE_URL: url = '', TEMPORAL_ADDRESS: address = '' } = env;
  const wrong = (name: string, what: string, hint: string) =>
    new WritError('invalid', `${name} is "${env[name]}", which is not ${what}`, { hint });

  // The URL may hold a password, so it is not quoted. One that names a socket has a user and no host.
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url.replace('@/', '@socket/'))) {
    throw new WritError('invalid', 'WRIT_DATABASE_URL is not a PostgreSQL URL', {
      hint: 'Write postgres://USER:PASSWORD@HOST:5432/DATABASE, with any # / ? in the password percent-encoded.',
    });
  }
  if (!HOST_AND_PORT.test(address) || !URL.canParse(`grpc://${address}`))
    throw wrong('TEMPORAL_ADDRESS', 'a host and a port', 'Write temporal.example.com:7233, with no scheme.');
  const takeoverMs = parseDuration(env.WRIT_TAKEOVER || '30s') ?? 0;
  if (takeoverMs < 2000) throw wrong('WRIT_TAKEOVER', 'a duration of 2s or more', 'Write 10s or 2m.');

  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const tls = (env.TEMPORAL_TLS || String(apiKey !== undefined)).toLowerCase();
  if (!/^(true|1|false|0)$/.test(tls)) throw wrong('TEMPORAL_TLS', 'true or false', 'Write true, or leave it unset.');
  const temporal = { address, apiKey, tls: tls === 'true' || tls === '1' };
  return { url, takeoverMs, temporal, namespace: env.TEMPORAL_NAMESPACE || 'default' };
}
