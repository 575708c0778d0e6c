import { PassThrough } from 'node:stream';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { WritError } from '@writ/kernel';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { createToolHandler, hostTools, serveTools } from '../src/index.ts';

const add = {
  name: 'add',
  description: 'Adds two numbers',
  input: z.strictObject({ a: z.number(), b: z.number().default(1) }),
  output: z.object({ sum: z.number() }),
  annotations: { readOnlyHint: true },
  async call({ a, b }, { progress }) {
    for (let count = 0; count < b; count++) progress('adding');
    if (a < 0) throw new WritError('denied', 'a is negative', { hint: 'Try a positive one.' });
    return { data: { sum: a + b }, failed: a === 13 };
  },
};
const guide = { uri: 'writ://guide', name: 'guide', description: 'How to', mimeType: 'text/plain', read: () => 'Add.' };
const toolset = { name: 'sums', version: '1.0.0', instructions: 'Use add.', tools: [add], resources: [guide] };

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

const CONNECTIONS = {
  async 'a pair of streams'() {
    const [input, output] = [new PassThrough(), new PassThrough()];
    onTestFinished((await serveTools(toolset, { input, output })).close);
    return connect(new StdioServerTransport(output, input));
  },
  async 'a loopback port'() {
    const { url, token, close } = await hostTools(toolset);
    onTestFinished(close);
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  },
};

describe.each(Object.entries(CONNECTIONS))('over %s', (_, open) => {
  test('tools are listed with their schemas and annotations', async () => {
    const client = await open();
    expect(client.getInstructions()).toBe('Use add.');
    expect((await client.listTools()).tools).toMatchObject([
      {
        name: 'add',
        inputSchema: { required: ['a'] },
        outputSchema: { required: ['sum'] },
        annotations: { readOnlyHint: true },
      },
    ]);
  });

  test('a call gives data and text, and reports progress', async () => {
    const heard = [];
    const onprogress = ({ message }) => heard.push(message);
    const result = await (await open()).callTool({ name: 'add', arguments: { a: 2 } }, { onprogress });
    expect(result).toMatchObject({ structuredContent: { sum: 3 }, content: [{ text: '{"sum":3}' }] });
    expect(heard).toEqual(['adding']);
  });

  test('a flood of progress is thinned', async () => {
    const heard = [];
    await (await open()).callTool(
      { name: 'add', arguments: { a: 0, b: 1000 } },
      { onprogress: (at) => heard.push(at) },
    );
    expect(heard.length).toBeGreaterThan(0);
    expect(heard.length).toBeLessThan(500);
  });

  test('bad input, a thrown error and a failed result reach the model as tool errors', async () => {
    const client = await open();
    const call = (input) => client.callTool({ name: 'add', arguments: input });
    const failure = (text) => ({ isError: true, content: [{ text }] });
    expect(await call({ a: 'two' })).toMatchObject(failure(expect.stringMatching(/^invalid: .*expected number/)));
    expect(await call({ a: -1 })).toMatchObject(failure('denied: a is negative\nTry a positive one.'));
    expect(await call({ a: 13 })).toMatchObject(failure('{"sum":14}'));
    await expect(client.callTool({ name: 'ad' })).rejects.toThrow('Did you mean "add"?');
  });

  test('resources are listed and read', async () => {
    const client = await open();
    expect((await client.listResources()).resources).toMatchObject([{ uri: 'writ://guide' }]);
    expect((await client.readResource({ uri: 'writ://guide' })).contents).toMatchObject([{ text: 'Add.' }]);
    await expect(client.readResource({ uri: 'writ://other' })).rejects.toThrow('writ://other');
  });
});

test('a hosted toolset answers nobody without its token, and no web page', async () => {
  const { url, token, close } = await hostTools(toolset);
  onTestFinished(close);
  expect((await fetch(url, { method: 'POST' })).status).toBe(401);
  expect((await fetch(url, { method: 'POST', headers: { authorization: 'Bearer other' } })).status).toBe(401);
  const headers = { authorization: `Bearer ${token}`, origin: 'https://page.test' };
  expect((await fetch(url, { method: 'POST', headers })).status).toBe(403);
});

test('a handler can choose the tools by the request', async () => {
  const handler = await createToolHandler((request) => ({
    ...toolset,
    tools: [{ ...add, name: request.headers.get('x-who') }],
  }));
  onTestFinished(handler.close);
  const options = {
    requestInit: { headers: { 'x-who': 'ada' } },
    fetch: (url, init) => handler.fetch(new Request(url, init)),
  };
  const client = await connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1:9/mcp'), options));
  expect((await client.listTools()).tools).toMatchObject([{ name: 'ada' }]);
});

test('serving on streams ends when the input does', async () => {
  const input = new PassThrough();
  const { closed } = await serveTools(toolset, { input, output: new PassThrough() });
  input.end();
  await expect(closed).resolves.toBeUndefined();
});

test('a pattern that looks around is left out of the listing, and still checks a call', async () => {
  const input = z.object({ name: z.string().regex(/^(?!\.)[\w.]+$/), pattern: z.string().regex(/^\w+$/) });
  const tool = { name: 'pick', description: 'Picks', input, call: async (data) => ({ data }) };
  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  onTestFinished((await serveTools({ ...toolset, tools: [tool] }, { input: toServer, output: toClient })).close);
  const client = await connect(new StdioServerTransport(toClient, toServer));

  const [{ inputSchema }] = (await client.listTools()).tools;
  expect(inputSchema.properties).toEqual({ name: { type: 'string' }, pattern: { type: 'string', pattern: '^\\w+$' } });
  expect((await client.callTool({ name: 'pick', arguments: { name: '.a', pattern: 'a' } })).isError).toBe(true);
  expect((await client.callTool({ name: 'pick', arguments: { name: 'a.', pattern: 'a' } })).isError).toBeFalsy();
});
