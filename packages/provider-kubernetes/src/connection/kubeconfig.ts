import { delimiter, dirname, join } from 'node:path';
import type { Environment, ProviderHost } from '@writ/engine-api';
import { didYouMean, isObject, type Json, type JsonObject, WritError } from '@writ/kernel';
import { parseDocuments } from '../objects/yaml.ts';

/** A cluster, user or context as the file holds it, with the folder that its relative paths start from. */
export type Entry<Fields> = Partial<Fields> & { readonly folder: string };

export type Cluster = Entry<
  Record<'server' | 'tls-server-name' | 'proxy-url' | `certificate-authority${'' | '-data'}`, string> & {
    'insecure-skip-tls-verify': boolean;
    extensions: { name: string; extension: Json }[];
  }
>;

export type User = Entry<
  Record<'token' | 'tokenFile' | 'as' | 'as-uid' | `client-${'certificate' | 'key'}${'' | '-data'}`, string> & {
    'as-groups': string[] | null;
    'as-user-extra': Record<string, string[] | null> | null;
    'auth-provider': JsonObject;
    username: string;
    exec: ExecPlugin;
  }
>;

export interface ExecPlugin {
  readonly apiVersion: string;
  readonly command: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { name: string; value: string }[] | null;
  readonly interactiveMode?: 'Never' | 'IfAvailable' | 'Always';
  readonly installHint?: string;
  readonly provideClusterInfo?: boolean;
}

interface Kubeconfig {
  readonly paths: readonly string[];
  readonly current: string | undefined;
  readonly clusters: ReadonlyMap<string, Cluster>;
  readonly users: ReadonlyMap<string, User>;
  readonly contexts: ReadonlyMap<string, Entry<Record<'cluster' | 'user' | 'namespace', string>>>;
}

export interface Context {
  readonly name: string;
  readonly namespace: string;
  readonly cluster: Cluster & { readonly server: string };
  readonly user: User;
}

type File = { readonly folder: string; readonly content: JsonObject };

export function kubeconfigPaths({ KUBECONFIG, HOME }: Environment): string[] {
  if (KUBECONFIG) return KUBECONFIG.split(delimiter).filter(Boolean);
  return HOME ? [join(HOME, '.kube', 'config')] : [];
}

/** Merges the files as kubectl does: the first to define a name, or the current context, wins. */
export async function loadKubeconfig(host: ProviderHost): Promise<Kubeconfig> {
  const paths = kubeconfigPaths(host.env);
  const files = (await Promise.all(paths.map((path) => readFile(host, path)))).filter((file) => file !== undefined);
  return {
    paths,
    current: files
      .map(({ content }) => content['current-context'])
      .find(Boolean)
      ?.toString(),
    clusters: named(files, 'cluster'),
    users: named(files, 'user'),
    contexts: named(files, 'context'),
  };
}

export function selectContext(config: Kubeconfig, name = config.current): Context {
  const names = [...config.contexts.keys()];
  if (names.length === 0) {
    throw new WritError(
      'credential_missing',
      `no Kubernetes context is set up in ${config.paths.join(', ') || 'any file'}`,
      {
        hint: 'Set KUBECONFIG to the path of your kubeconfig.',
      },
    );
  }
  const context = config.contexts.get(name ?? '');
  if (name === undefined || !context) {
    const lack = name === undefined ? 'current context' : `context "${name}"`;
    const hint = didYouMean(name ?? '', names) ?? `Pass context= with one of: ${names.join(', ')}.`;
    throw new WritError('credential_missing', `the kubeconfig has no ${lack}`, { hint });
  }
  const cluster = config.clusters.get(String(context.cluster));
  const user = context.user ? config.users.get(String(context.user)) : { folder: '' };
  if (!cluster?.server || !user) {
    const lack = user ? `a server for cluster "${context.cluster}"` : `the user "${context.user}"`;
    throw new WritError('credential_missing', `context "${name}" needs ${lack}, which the kubeconfig lacks`);
  }
  const server = cluster.server.includes('://') ? cluster.server : `https://${cluster.server}`;
  return { name, namespace: String(context.namespace || 'default'), cluster: { ...cluster, server }, user };
}

async function readFile(host: ProviderHost, path: string): Promise<File | undefined> {
  const text = await host.readFile(path);
  if (text === undefined) return undefined;
  const [document] = await parseDocuments(text);
  const error = document?.errors[0];
  // The parser's message quotes the line, which may hold a credential.
  if (error)
    throw new WritError('invalid', `the kubeconfig ${path} is not valid YAML at line ${error.linePos?.[0].line}`);
  const content = document?.toJS() ?? {};
  if (!isObject(content)) throw new WritError('invalid', `${path} is not a kubeconfig`);
  return { folder: dirname(path), content };
}

function named(files: readonly File[], key: string): Map<string, { folder: string }> {
  const entries = new Map<string, { folder: string }>();
  for (const { folder, content } of files) {
    for (const item of [content[`${key}s`]].flat().filter(isObject)) {
      const fields = item[key];
      if (!entries.has(String(item.name))) entries.set(String(item.name), { ...(isObject(fields) && fields), folder });
    }
  }
  return entries;
}
