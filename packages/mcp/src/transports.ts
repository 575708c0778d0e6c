import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import type { ToolHost, Toolset } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';

// The official SDK is loaded on first use, so importing this package costs nothing.

/** Serves one client on a pair of streams, such as standard input and output. `closed` settles when it has gone. */
export async function serveTools(
  toolset: Toolset,
  { input, output }: { readonly input: Readable; readonly output: Writable },
): Promise<{ readonly closed: Promise<void>; close(): Promise<void> }> {
  const { serveStdio, StdioServerTransport } = await import('@modelcontextprotocol/server/stdio');
  const { createServer } = await import('./server.ts');
  const { promise: closed, resolve } = Promise.withResolvers<void>();
  const served = serveStdio(() => createServer(toolset), { transport: new StdioServerTransport(input, output) });
  const close = () => served.close().finally(resolve);
  input.once('end', close).once('close', close);
  return { closed, close };
}

export interface ToolHandler {
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

/**
 * Streamable HTTP, as a handler for any web framework. It keeps no session, and checks no caller or `Origin`.
 * Give a function to offer each request its own tools, such as ones that know the caller.
 */
export async function createToolHandler(
  toolset: Toolset | ((request: Request | undefined) => Toolset | Promise<Toolset>),
): Promise<ToolHandler> {
  const { createMcpHandler } = await import('@modelcontextprotocol/server');
  const { createServer } = await import('./server.ts');
  const handler = createMcpHandler(async ({ requestInfo }) =>
    createServer(typeof toolset === 'function' ? await toolset(requestInfo) : toolset),
  );
  return { fetch: (request) => handler.fetch(request), close: () => handler.close() };
}

/** Serves tools on a loopback port of their own, to whoever has the new token. */
export const hostTools: ToolHost = async (toolset) => {
  const [{ createServer }, { toNodeHandler }] = await Promise.all([
    import('node:http'),
    import('@modelcontextprotocol/node'),
  ]);
  const token = randomBytes(24).toString('hex');
  const handler = await createToolHandler(toolset);
  const handle = toNodeHandler(handler);
  const server = createServer((request, response) => {
    const { origin, authorization = '' } = request.headers;
    // Only a web page sends an origin, and none has any business here.
    if (origin !== undefined) response.writeHead(403).end();
    // Hashes are compared, so that the time taken says nothing about the token.
    else if (sha256(authorization) === sha256(`Bearer ${token}`)) void handle(request, response);
    else response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    name: toolset.name,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    token,
    async close() {
      server.close();
      server.closeAllConnections();
      await handler.close();
    },
  };
};
