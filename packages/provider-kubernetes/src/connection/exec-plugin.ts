import { resolve } from 'node:path';
import type { ProviderHost } from '@writ/engine-api';
import { digest, WritError } from '@writ/kernel';
import type { Context, ExecPlugin } from './kubeconfig.ts';

type Credential = Partial<Record<'token' | 'clientCertificateData' | 'clientKeyData' | 'expirationTimestamp', string>>;
type Issued = { readonly credential: Promise<Credential>; renewAt: number };

/** Renews a little early, so that a token does not expire on its way to the server. */
const MARGIN_MS = 10_000;
const DEFAULT_LIFE_MS = 600_000;

/** Cloud plugins choose an account by these, and kubectl would hand them on. */
const CLOUD_SETTINGS = /^(AWS_|AZURE_|AAD_|ARM_|CLOUDSDK_|GOOGLE_|KUBECONFIG$|XDG_|(HTTPS?|NO)_PROXY$)/i;

/** Those of them that hold a login, by name, for a host that takes no pattern. */
export const CLOUD_LOGINS = Object.values({
  aws: 'AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_ROLE_ARN AWS_WEB_IDENTITY_TOKEN_FILE',
  azure: 'AZURE_CLIENT_ID AZURE_CLIENT_SECRET AZURE_CLIENT_CERTIFICATE_PATH AZURE_FEDERATED_TOKEN_FILE',
  kubelogin: 'AAD_LOGIN_METHOD AAD_SERVICE_PRINCIPAL_CLIENT_ID AAD_SERVICE_PRINCIPAL_CLIENT_SECRET',
  gcloud: 'CLOUDSDK_AUTH_ACCESS_TOKEN CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE',
}).flatMap((names) => names.split(' '));

const issuedByHost = new WeakMap<ProviderHost, Map<string, Issued>>();

/** The plugin's credential. Requests share one run of it until the credential expires. */
export function execCredential(
  plugin: ExecPlugin,
  context: Context,
  ca: string | undefined,
  host: ProviderHost,
): Promise<Credential> {
  const known = issuedByHost.get(host) ?? new Map<string, Issued>();
  issuedByHost.set(host, known);
  const key = keyOf(context);
  const last = known.get(key);
  if (last && host.now() < last.renewAt) return last.credential;

  const issued = { credential: runPlugin(plugin, context, ca, host), renewAt: Number.POSITIVE_INFINITY };
  known.set(key, issued);
  issued.credential.then(
    ({ expirationTimestamp = '' }) => {
      issued.renewAt = (Date.parse(expirationTimestamp) || host.now() + DEFAULT_LIFE_MS) - MARGIN_MS;
    },
    () => known.delete(key),
  );
  return issued.credential;
}

/** Has the plugin run again for the next request, unless its token has been replaced already. */
export async function forgetToken(authorization: string, context: Context, host: ProviderHost): Promise<void> {
  const last = issuedByHost.get(host)?.get(keyOf(context));
  const token = (await last?.credential)?.token;
  if (last && token && authorization === `Bearer ${String(token).trim()}`) last.renewAt = Number.NEGATIVE_INFINITY;
}

const keyOf = ({ user, cluster }: Context) => digest([user, cluster]);

async function runPlugin(
  plugin: ExecPlugin,
  context: Context,
  ca: string | undefined,
  host: ProviderHost,
): Promise<Credential> {
  const { command, apiVersion } = plugin;
  const failed = (how: string, hint = 'Writ cannot answer a prompt. Log in with the plugin first.') =>
    new WritError('credential_missing', `the credential plugin ${command} of context "${context.name}" ${how}`, {
      hint,
    });
  if (plugin.interactiveMode === 'Always') {
    throw failed('needs a terminal', 'If it can do without one, set its interactiveMode to IfAvailable.');
  }
  const program = command.includes('/') ? resolve(context.user.folder, command) : command;
  const spec = { interactive: false, ...(plugin.provideClusterInfo && { cluster: clusterInfo(context, ca) }) };
  const reply = await host.run([program, ...(plugin.args ?? []).map(String)], {
    ...Object.fromEntries(Object.entries(host.env).filter(([name, value]) => value && CLOUD_SETTINGS.test(name))),
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, String(value)])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }),
  });
  if (!reply) throw failed('is not installed', plugin.installHint ?? 'Install it, or put it on PATH.');
  if (reply.exitCode !== 0) throw failed(`failed: ${reply.stderr.trim().slice(0, 500)}`);
  const { apiVersion: answered = apiVersion, status: credential } = parseReply(reply.stdout);
  if (answered !== apiVersion) {
    throw failed(
      `answered in ${answered}, not ${apiVersion}`,
      'Update the plugin, or its apiVersion in the kubeconfig.',
    );
  }
  if (credential?.token || (credential?.clientCertificateData && credential.clientKeyData)) return credential;
  throw failed('printed no ExecCredential with a token or a certificate');
}

function clusterInfo({ cluster }: Context, ca: string | undefined) {
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'],
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    config: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}

function parseReply(text: string): { apiVersion?: string; status?: Credential } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
