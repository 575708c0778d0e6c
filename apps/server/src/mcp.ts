import { createMcpHandler, type Service } from '@writ/sdk';
import type { Exchange } from './context.ts';
import { may } from './guards/access.ts';
import { readBody } from './guards/body.ts';

/** MCP over streamable HTTP. Whatever its role, the caller acts as an agent, under its token's name. */
export function createMcp({ writ }: Service): (c: Exchange) => Promise<Response> {
  const handlers = new Map<string, ReturnType<typeof createMcpHandler>>();
  return async (c) => {
    const { name, role } = c.get('identity');
    const key = `${role} ${name}`;
    const handler = handlers.get(key) ?? createMcpHandler(writ, () => ({ by: name, readOnly: !may(role, 'run') }));
    handlers.set(key, handler);
    const { url, method, headers, signal } = c.req.raw;
    const body = method === 'POST' ? await readBody(c) : undefined;
    return (await handler).fetch(new Request(url, { method, headers, signal, body }));
  };
}
