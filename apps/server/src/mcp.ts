import { createMcpHandler, type Service } from '@writ/sdk';
import type { Exchange } from './context.ts';
import { readBody } from './guards/body.ts';

/** MCP over streamable HTTP. Whatever its role, the caller acts as an agent, under its token's name. */
export function createMcp({ writ }: Service): (c: Exchange) => Promise<Response> {
  const handlers = new Map<string, ReturnType<typeof createMcpHandler>>();
  return async (c) => {
    const { name, groups } = c.get('identity');
    const key = JSON.stringify([name, groups]);
    const handler = handlers.get(key) ?? createMcpHandler(writ, () => ({ by: name, groups }));
    handlers.set(key, handler);
    const { url, method, headers, signal } = c.req.raw;
    const body = method === 'POST' ? await readBody(c) : undefined;
    return (await handler).fetch(new Request(url, { method, headers, signal, body }));
  };
}
