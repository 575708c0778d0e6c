import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { BUNDLE } from './writ.ts';

/** The official client, connected to `writ mcp` in a project. `call` gives a tool's envelope. */
export async function mcpClient({ dir, env }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BUNDLE, 'mcp'], cwd: dir, env }));
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call };
}
