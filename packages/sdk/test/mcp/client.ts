import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { cleanEnv, scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';
import { createMcpHandler, createWrit } from '../../src/index.ts';

/** A scratch project, its SDK, and the official client connected to its tools. */
export async function connect(files = {}, { caller = {}, env = {}, ...options } = {}) {
  const dir = scratch({ 'writ.yaml': 'policy: {programs: [node]}', ...files });
  const writ = createWrit({ cwd: dir, env: cleanEnv(env), ...options });
  const handler = await createMcpHandler(writ, () => caller);
  const client = new Client({ name: 'test', version: '1' });
  const fetch = (url, init) => handler.fetch(new Request(url, init));
  await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/mcp'), { fetch }));
  onTestFinished(async () => {
    await client.close();
    await handler.close();
    await writ.close();
  });
  const call = async (name, input = {}, settings = undefined) =>
    (await client.callTool({ name, arguments: input }, settings)).structuredContent;
  return { dir, writ, client, call };
}
