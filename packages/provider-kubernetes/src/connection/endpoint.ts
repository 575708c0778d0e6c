import { resolve } from 'node:path';
import type { Calls, Endpoint, ProviderHost } from '@writ/engine-api';
import { isObject, WritError } from '@writ/kernel';
import { execCredential, forgetToken } from './exec-plugin.ts';
import type { Context, User } from './kubeconfig.ts';

/** How to reach a context's cluster as its user. */
export async function endpointFor(context: Context, host: ProviderHost): Promise<Endpoint> {
  const { cluster, user } = context;
  refuseUnsupported(context);
  const secret = (what: string, value: string) => host.secret(`kubernetes:${context.name}:${what}`, value);
  const read = (folder: string, path: string) => readNamedFile(host, context, resolve(folder, path));
  const pem = async (folder: string, data?: string, path?: string) =>
    data ? Buffer.from(data, 'base64').toString() : path && (await read(folder, path));

  const ca = await pem(cluster.folder, cluster['certificate-authority-data'], cluster['certificate-authority']);
  const ownCert = await pem(user.folder, user['client-certificate-data'], user['client-certificate']);
  const ownKey = await pem(user.folder, user['client-key-data'], user['client-key']);
  const plugin = user.token || user.tokenFile || ownCert ? undefined : user.exec;
  const issue = () => plugin && execCredential(plugin, context, ca, host);
  const issued = await issue();
  const key = ownKey || issued?.clientKeyData;

  // Token files are rotated and issued tokens expire, so both are looked at for each request.
  async function headers(): Promise<Record<string, string>> {
    const token = user.tokenFile ? await read(user.folder, user.tokenFile) : user.token || (await issue())?.token;
    return {
      ...impersonation(user),
      ...(token && { authorization: `Bearer ${secret('token', String(token).trim())}` }),
    };
  }
  // Marks the token as secret before anything can print it.
  await headers();

  return {
    url: cluster.server,
    headers,
    refused: (authorization) => forgetToken(authorization, context, host),
    tls: {
      ca,
      cert: ownCert || issued?.clientCertificateData,
      key: key && secret('key', key),
      serverName: cluster['tls-server-name'],
      insecure: cluster['insecure-skip-tls-verify'] === true,
    },
    limits: { concurrency: 16 },
    explain: (body) => (isObject(body) && typeof body.message === 'string' ? body.message : undefined),
  };
}

/** Connects only if a request is made. */
export function restFor(context: Context, host: ProviderHost): Calls['rest'] {
  let endpoint: Promise<Endpoint> | undefined;
  return async (request) => {
    endpoint ??= endpointFor(context, host);
    return host.rest(await endpoint)(request);
  };
}

async function readNamedFile(host: ProviderHost, context: Context, path: string): Promise<string> {
  const text = await host.readFile(path);
  if (text !== undefined) return text;
  throw new WritError('credential_missing', `context "${context.name}" needs the file ${path}, which is not there`);
}

function impersonation({
  as,
  'as-uid': uid,
  'as-groups': groups,
  'as-user-extra': extra,
}: User): Record<string, string> {
  const group = groups?.[0];
  const extras = Object.entries(extra ?? {}).flatMap(([key, values]) =>
    [values ?? []].flat().map((value) => [`impersonate-extra-${encodeURIComponent(key)}`, String(value)]),
  );
  return {
    ...Object.fromEntries(extras),
    ...(as && { 'impersonate-user': as }),
    ...(uid && { 'impersonate-uid': uid }),
    ...(group && { 'impersonate-group': group }),
  };
}

/** Ignoring one of these would act as somebody else, or take another route, than the kubeconfig says. */
function refuseUnsupported({ name, cluster, user }: Context): void {
  const settings = [
    [user['auth-provider'], 'auth-provider', 'Use an exec plugin instead.'],
    [user.username, 'a user name and password', 'Use a token, a certificate or an exec plugin.'],
    [
      [user['as-groups'], ...Object.values(user['as-user-extra'] ?? {})].some((values) => values && values.length > 1),
      'several as-groups, or several values for a key of as-user-extra',
      'Keep one of each.',
    ],
    [cluster['proxy-url'], 'proxy-url', 'Remove it, and set HTTPS_PROXY.'],
  ] as const;
  const [, setting, hint] = settings.find(([value]) => value) ?? [];
  if (setting)
    throw new WritError('credential_missing', `context "${name}" uses ${setting}, which Writ does not support`, {
      hint,
    });
}
