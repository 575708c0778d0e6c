import type { Environment } from '@writ/engine-api';
import { parseDuration, WritError } from '@writ/kernel';

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(env: Environment) {
  const { WRIT_DATABASE_URL: url = '', WRIT_TAKEOVER: takeover } = env;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new WritError('invalid', 'WRIT_DATABASE_URL is not a PostgreSQL URL', {
      hint: 'Write postgres://USER:PASSWORD@HOST:5432/DATABASE.',
    });
  }
  const takeoverMs = parseDuration(takeover || '30s') ?? 0;
  if (takeoverMs < 2000) {
    throw new WritError('invalid', `WRIT_TAKEOVER is "${takeover}", which is not a duration of 2s or more`, {
      hint: 'Write 10s or 2m.',
    });
  }
  const apiKey = env.TEMPORAL_API_KEY || undefined;
  const temporal = { address: env.TEMPORAL_ADDRESS, apiKey, tls: apiKey !== undefined || env.TEMPORAL_TLS === 'true' };
  return { url, takeoverMs, temporal, namespace: env.TEMPORAL_NAMESPACE || 'default' };
}
