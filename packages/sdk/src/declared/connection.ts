import type { Connection, Environment, ProviderHost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Table } from '@writ/openapi';

/** A provider's name has no `_` and no capital, so no two providers share a variable. */
export function variablesOf(name: string) {
  const prefix = `WRIT_API_${name.toUpperCase().replaceAll('-', '_')}`;
  return { url: `${prefix}_URL`, token: `${prefix}_TOKEN`, user: `${prefix}_USER`, password: `${prefix}_PASSWORD` };
}

/** The address comes from the user alone. A description only adds its `basePath`, to an address that has no path. */
export function addressOf(name: string, env: Environment, { basePath }: Table): URL {
  const variables = variablesOf(name);
  const text = env[variables.url]?.trim();
  const hint = `Set ${variables.url} to the root of its API, such as https://${name}.example.com/api.`;
  if (!text) throw new WritError('credential_missing', `there is no address for ${name}`, { hint });
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash)
    throw new WritError('invalid', `${variables.url} is not an http or https address without a query`, { hint });
  if (url.username || url.password) {
    throw new WritError('invalid', `${variables.url} holds a login`, {
      hint: `Put it in ${variables.user} and ${variables.password}, which Writ keeps out of its records.`,
    });
  }
  if (basePath && url.pathname === '/') url.pathname = basePath;
  return url;
}

export function connect(name: string, host: ProviderHost, table: Table): Connection {
  const url = addressOf(name, host.env, table).href.replace(/\/$/, '');
  const headers = { accept: 'application/json, */*;q=0.8', ...loginOf(name, host, table) };
  return { rest: { url, headers: async () => headers } };
}

/** With no variable set there is no login, as suits a public API. */
function loginOf(name: string, host: ProviderHost, { apiKey }: Table): Record<string, string> {
  const variables = variablesOf(name);
  const token = host.env[variables.token]?.trim();
  if (token) {
    host.secret(variables.token, token);
    if (/[^ -~]/.test(token)) throw new WritError('invalid', `${variables.token} holds a character that no token has`);
    // A token with a space in it brings its own scheme, as `Token abc` does.
    if (!apiKey) return { authorization: token.includes(' ') ? token : `Bearer ${token}` };
    if (apiKey.in === 'header') return { [apiKey.name.toLowerCase()]: token };
    throw new WritError('invalid', `${name} takes its key in the ${apiKey.in}, and Writ sends a key only in a header`, {
      hint: "If the API also reads it from a header, add that to the description's security schemes.",
    });
  }
  const [user, password = ''] = [host.env[variables.user], host.env[variables.password]];
  if (!user && password)
    throw new WritError('credential_missing', `${variables.password} is set, and ${variables.user} is not`);
  if (!user) return {};
  const basic = Buffer.from(`${user}:${password}`).toString('base64');
  return { authorization: `Basic ${host.secret(`${variables.user}_LOGIN`, basic)}` };
}
