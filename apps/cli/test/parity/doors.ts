import { createWrit } from '@writ/sdk';
import { serve } from '@writ/server';
import { onTestFinished, vi } from 'vitest';
import { mcpClient } from '../mcp-client.ts';

const pairs = (inputs = {}) => Object.entries(inputs).map(([name, value]) => `${name}=${value}`);
const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const flags = (values) => Object.entries(values).flatMap(([name, value]) => [`--${kebab(name)}`, value]);

const COMMAND_LINES = {
  describe: ({ name }) => ['describe', name],
  plan: ({ capability, inputs }) => ['plan', capability, ...pairs(inputs)],
  run: ({ capability, inputs, operation, args }) =>
    operation ? [...operation.split(' '), ...args] : ['run', capability, ...pairs(inputs)],
  show: ({ run }) => ['show', run],
  logs: ({ run }) => ['logs', run],
  cancel: ({ run }) => ['cancel', run],
  respond: ({ run, step, ...answer }) => ['respond', run, step, ...flags(answer)],
  resolveExecution: ({ capability, ...host }) => ['contract', ...(capability ? [capability] : []), ...flags(host)],
};

const ROUTES = {
  describe: ({ name }) => ['GET', `capabilities/${name}`],
  plan: (body) => ['POST', 'plan', body],
  run: (body) => ['POST', 'runs', body],
  show: ({ run }) => ['GET', `runs/${run}`],
  logs: ({ run }) => ['GET', `runs/${run}/logs`],
  cancel: ({ run }) => ['POST', `runs/${run}/cancel`, {}],
  respond: ({ run, ...body }) => ['POST', `runs/${run}/respond`, body],
  resolveExecution: (query) => ['GET', `contract?${new URLSearchParams(query)}`],
};

export function sdkFor({ dir, env }) {
  const writ = createWrit({ cwd: dir, env });
  onTestFinished(writ.close);
  return writ;
}

/**
 * Each way into Writ other than the SDK. `open` gives a function from one of the SDK's calls to its envelope.
 * A door that `detaches` replies before a run stops, and is then asked to show it.
 */
export const DOORS = {
  CLI: {
    actor: 'person',
    open:
      ({ writ }) =>
      async (call, request) =>
        JSON.parse((await writ('--json', ...COMMAND_LINES[call](request))).stdout),
  },
  MCP: {
    actor: 'agent',
    async open(site) {
      const { call: tool } = await mcpClient(site);
      return (call, request) => tool(call === 'resolveExecution' ? 'contract' : call, request);
    },
  },
  HTTP: {
    actor: 'person',
    detaches: true,
    async open(site) {
      const writ = sdkFor(site);
      const server = await serve(writ, { port: 0, graceMs: 0 });
      onTestFinished(() => server.close());
      const { token } = (await writ.tokens.create({ name: 'parity', role: 'approver' })).data;
      const send = async (method, path, body = undefined) => {
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        return (await fetch(`${server.url}/api/${path}`, { method, headers, body: JSON.stringify(body) })).json();
      };
      return async (call, request) => {
        const [method, path, body] = ROUTES[call](request);
        const reply = await send(method, path, body);
        if (method === 'GET' || !reply.data?.id) return reply;
        const hasStopped = async () => (await writ.runs({ status: ['running'] })).data.runs.length === 0;
        await vi.waitUntil(hasStopped, { timeout: 50_000, interval: 20 });
        return send('GET', `runs/${reply.data.id}`);
      };
    },
  },
};
