import { BlockList, isIP } from 'node:net';
import type { Endpoint, Environment } from '@writ/engine-api';
import { digest, WritError } from '@writ/kernel';
import type { Dispatcher } from 'undici';
import { createQueue, type Queue } from './queue.ts';

/** What all requests share: kept-alive connections, and one queue for each origin. */
export interface Network {
  dispatcher(url: URL, tls: Endpoint['tls']): Promise<Dispatcher>;
  queue(origin: string): Queue;
  close(): Promise<void>;
}

export function openNetwork(env: Environment): Network {
  const dispatchers = new Map<string, Promise<Dispatcher>>();
  const queues = new Map<string, Queue>();
  const noProxy = env.no_proxy ?? env.NO_PROXY ?? '';
  return {
    dispatcher(url, tls) {
      const direct = isInRange(url, noProxy) ? '*' : noProxy;
      return remember(dispatchers, `${direct} ${tls ? digest(tls) : ''}`, () => connect(env, direct, tls));
    },
    queue: (origin) => remember(queues, origin, createQueue),
    async close() {
      const open = [...dispatchers.values()];
      dispatchers.clear();
      await Promise.allSettled(open.map(async (dispatcher) => (await dispatcher).destroy()));
    },
  };
}

async function connect(env: Environment, noProxy: string, tls: Endpoint['tls'] = {}): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const secure = {
    ...(tls.ca && { ca: tls.ca }),
    ...(tls.cert && { cert: tls.cert }),
    ...(tls.key && { key: tls.key }),
    ...(tls.serverName && { servername: tls.serverName }),
    ...(tls.insecure && { rejectUnauthorized: false }),
  };
  return new EnvHttpProxyAgent({
    // Empty text, unlike undefined, keeps undici from reading this process's own variables.
    httpProxy: proxyUrl(env, 'HTTP_PROXY'),
    httpsProxy: proxyUrl(env, 'HTTPS_PROXY'),
    noProxy,
    connect: secure,
    requestTls: secure,
    // An HTTP/2 client may send a request again by itself when a connection is retired.
    allowH2: false,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}

/** Undici reads the names in NO_PROXY, and not its ranges. As in kubectl, no name is looked up to match one. */
function isInRange({ hostname }: URL, noProxy: string): boolean {
  const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
  const ranges = new BlockList();
  for (const [, address = '', bits] of noProxy.matchAll(/([^\s,/]+)\/(\d+)/g)) {
    const isValid = isIP(address) !== 0 && Number(bits) <= (isIP(address) === 6 ? 128 : 32);
    if (isValid) ranges.addSubnet(address, Number(bits), familyOf(address));
  }
  const host = hostname.replace(/^\[|\]$/g, '');
  return isIP(host) !== 0 && ranges.check(host, familyOf(host));
}

function proxyUrl(env: Environment, name: string): string {
  const value = env[name.toLowerCase()] || env[name];
  if (!value) return '';
  const url = value.includes('://') ? value : `http://${value}`;
  if (URL.canParse(url)) return url;
  throw new WritError('invalid', `${name} is not a URL`, { hint: 'Write it as http://host:port, or unset it.' });
}

function remember<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
