import type { Classified, ProviderHost, RawRequest } from '@writ/engine-api';
import { restFor } from '../connection/endpoint.ts';
import { type Context, loadKubeconfig, selectContext } from '../connection/kubeconfig.ts';
import { resourceNamed } from './resource.ts';

type Route = { kind: string; namespace?: string; name?: string; subresource?: string };

const ROUTE =
  /^\/(?:api|apis\/(?<group>[^/]+))\/v[^/]+(?:\/watch)?(?:\/namespaces\/(?<namespace>[^/]+)(?=\/(?!status$|finalize$)))?\/(?<plural>[^/]+)(?:\/(?<name>[^/]+)(?:\/(?<subresource>.+))?)?$/;
const ABOUT_THE_SERVER = /^\/(api(\/[^/]+)?|apis(\/[^/]+){0,2}|version|(healthz|livez|readyz|openapi)(\/[\w./-]+)?)?$/;

/** Classifies a request to any cluster of the kubeconfig, once for each context that names that cluster. */
export async function classifyRequest(request: RawRequest, host: ProviderHost): Promise<Classified[] | undefined> {
  const url = URL.parse(request.url);
  const contexts = url ? await contextsAt(url.origin, host) : [];
  if (!url || contexts.length === 0) return undefined;
  const method = request.method.toUpperCase();
  return Promise.all(
    contexts.map(async (context): Promise<Classified> => {
      const path = pathBelow(context.cluster.server, url);
      const reads = method === 'GET' || method === 'HEAD';
      if (reads && ABOUT_THE_SERVER.test(path ?? '?')) return { operation: 'api-resources', effect: 'read' };
      const route = routeOf(path ?? '');
      const action = route && actionOf(reads ? 'GET' : method, route);
      if (!action) return { operation: 'request', effect: 'destroy', detail: 'a request that Writ cannot classify' };
      const target = { ...route, context: context.name, name: action.operation === 'list' ? '*' : route.name };
      const resource = await resourceNamed(restFor(context, host), target).catch(() => undefined);
      return { ...action, ...(resource && { resource }) };
    }),
  );
}

/** A kubeconfig that cannot be read claims nothing, so that it never stops a request to some other host. */
async function contextsAt(origin: string, host: ProviderHost): Promise<Context[]> {
  const config = await loadKubeconfig(host).catch(() => undefined);
  return [...(config?.contexts.keys() ?? [])].flatMap((name) => {
    try {
      const context = config && selectContext(config, name);
      return context && new URL(context.cluster.server).origin === origin ? [context] : [];
    } catch {
      return [];
    }
  });
}

/** Undefined for a path that a server or a proxy could read in another way. */
function pathBelow(server: string, { pathname }: URL): string | undefined {
  const prefix = new URL(server).pathname.replace(/\/$/, '');
  const path = pathname.replace(/%3a/gi, ':').replace(/\/$/, '');
  return path.startsWith(prefix) && !/%|\/\//.test(path) ? path.slice(prefix.length) || '/' : undefined;
}

function routeOf(path: string): Route | undefined {
  const { group, plural, ...rest } = ROUTE.exec(path)?.groups ?? {};
  return plural && plural !== 'proxy' ? { ...rest, kind: group ? `${plural}.${group}` : plural } : undefined;
}

/** Other subresources, such as `exec`, `proxy` and `token`, can do anything, even on a GET. */
function actionOf(method: string, { name, subresource }: Route): Pick<Classified, 'operation' | 'effect'> | undefined {
  if (subresource === 'eviction' || (method === 'DELETE' && !subresource))
    return { operation: 'delete', effect: 'destroy' };
  if (subresource && !['log', 'scale', 'status'].includes(subresource)) return undefined;
  if (method === 'GET') return { operation: subresource === 'log' ? 'logs' : name ? 'get' : 'list', effect: 'read' };
  if (!['POST', 'PUT', 'PATCH'].includes(method)) return undefined;
  return { operation: subresource === 'scale' ? 'scale' : 'apply', effect: 'write' };
}
