import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received {
  readonly method: string;
  /** As sent, still encoded, without the query. */
  readonly path: string;
  readonly query: Record<string, string>;
  readonly headers: IncomingHttpHeaders;
  /** Parsed if it is JSON. */
  readonly body: unknown;
}

export type Reply = { status?: number; headers?: Record<string, string>; body?: unknown };
/** Returns a reply, or nothing if it takes care of the response itself. */
export type Handler = (request: Received, response: ServerResponse) => Reply | undefined | Promise<Reply | undefined>;

/** An HTTP server on loopback that records its requests, closed when the test ends. */
export async function loopback(handle: Handler): Promise<{ url: string; host: string; requests: Received[] }> {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const [path = '', query] = (incoming.url ?? '').split(/\?(.*)/s);
    const raw = await text(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const request = {
      method: incoming.method ?? '',
      path,
      query: Object.fromEntries(new URLSearchParams(query)),
      headers: incoming.headers,
      body: raw && incoming.headers['content-type']?.includes('json') ? JSON.parse(raw) : raw,
    };
    requests.push(request);
    const reply = await handle(request, response);
    if (!reply) return;
    const isText = typeof reply.body === 'string';
    response.writeHead(reply.status ?? 200, {
      'content-type': isText ? 'text/plain' : 'application/json',
      ...reply.headers,
    });
    response.end(isText ? reply.body : JSON.stringify(reply.body));
  });
  // A test that blocks, or a client that is frozen, would have its connection closed under the next request.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `http://${host}`, host, requests };
}
