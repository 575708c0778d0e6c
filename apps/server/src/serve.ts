import { once } from 'node:events';
import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { type Writ, WritError } from '@writ/sdk';
import { createApp } from './app.ts';
import type { ServeOptions, Server } from './options.ts';

const DEFAULT_PORT = 7717;
/** How long a client may take to read its last reply once the runs have stopped. */
const LAST_REPLY_MS = 1000;

/** Serves one project. Before it answers, it goes on with the runs that the project's last server left unfinished. */
export async function serve(writ: Writ, options: ServeOptions = {}): Promise<Server> {
  const { host = '127.0.0.1', port: wanted = DEFAULT_PORT } = options;
  // Node takes no address to mean all of them.
  if (!host)
    throw new WritError('invalid', 'the address to listen on is empty', { hint: 'Write 127.0.0.1 or 0.0.0.0.' });
  const url = options.url === undefined ? undefined : originOf(options.url);
  const closing = new AbortController();
  // The port comes first, so that a server which cannot have it touches no run.
  const http = await listen(host, wanted);
  const { port } = http.address() as AddressInfo;
  const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  const address = url ?? `http://${shown}:${port}`;
  const opening = writ.service({ ...options, url: address }).then(async (service) => {
    const app = await createApp(service, { ...options, host, url }, closing.signal);
    return { service, handle: getRequestListener(app.fetch, { overrideGlobalObjects: false }) };
  });
  http.on('request', (request, response) => {
    opening.then(({ handle }) => handle(request, response)).catch(() => response.destroy());
  });
  const { service } = await opening.catch((error) => {
    http.close();
    throw error;
  });

  return {
    url: address,
    port,
    async close() {
      const closed = new Promise((resolve) => http.close(resolve));
      closing.abort();
      await service.writ.close();
      http.closeIdleConnections();
      const timer = setTimeout(() => http.closeAllConnections(), LAST_REPLY_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}

async function listen(host: string, port: number): Promise<HttpServer> {
  const http = createServer();
  try {
    await once(http.listen(port, host), 'listening');
    return http;
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const why = isTaken ? 'the port is in use' : (cause as Error).message;
    const hint = isTaken ? 'Stop what is using it, or choose another with --port.' : 'Check --host and --port.';
    throw new WritError('invalid', `cannot listen on ${host}:${port}: ${why}`, { hint, cause });
  }
}

function originOf(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new WritError('invalid', `"${text}" is not the URL of a server`, {
    hint: 'Write one without a path, such as https://writ.example.com.',
  });
}
