import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loopback, scratch, writeFiles } from '@writ/testbed';
import { providerChecks } from '@writ/testing';
import { expect, test, vi } from 'vitest';
import { PLUGIN_KIT } from '../../../packages/sdk/src/plugins/plugin.ts';
import { npm } from './npm.ts';
import { project } from './writ.ts';

const TOKEN = 'dummy-flags-token';
const guide = readFileSync(join(import.meta.dirname, '../../../docs/plugins.md'), 'utf8').split(
  '## Build a provider',
)[1];
const block = (language) => new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'm').exec(guide)[1];

test("the guide's provider installs from a tarball, and gets help, policy, plan, audit and MCP", async () => {
  expect(block('js').trimEnd().split('\n').length).toBeLessThan(50);
  const flags = { '/flags/dark-mode': false, '/flags/billing-v2': false };
  const service = await loopback(({ method, path, body, headers }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return { status: 401 };
    if (method === 'PUT') flags[path] = body.on;
    return { body: { on: flags[path] } };
  });

  const source = scratch({ 'flags.mjs': block('js'), 'package.json': block('json') });
  npm(source, 'pack');
  const { dir, writ, json, start } = project({ 'package.json': '{}' }, { FLAGS_URL: service.url, FLAGS_TOKEN: TOKEN });
  npm(dir, 'install', join(source, 'writ-plugin-flags-1.0.0.tgz'));
  writeFiles(dir, {
    'writ.yaml': block('yaml').replace('./flags.mjs', 'writ-plugin-flags'),
    'on.yaml': 'steps: [{provider: flags, args: set dark-mode on=true}]',
  });

  const { default: plugin } = await import(pathToFileURL(join(dir, 'node_modules/writ-plugin-flags/flags.mjs')).href);
  for (const { run } of providerChecks(plugin(PLUGIN_KIT).providers[0])) await run();

  expect((await writ('flags', '--help')).stdout).toMatch(/set NAME on=.*Turn a flag on or off/s);
  expect((await writ('flags', 'set', '--help')).stdout).toContain('Its new state');

  const denied = await writ('flags', 'set', 'billing-v2', 'on=true');
  expect(denied).toMatchObject({ status: 3, stderr: expect.stringContaining('Ask the billing team') });

  const [planned] = (await json('plan', 'on.yaml')).data.steps;
  expect(planned).toMatchObject({
    verdict: 'allow',
    changes: [{ subject: 'dark-mode', before: 'false', after: 'true' }],
  });
  expect(service.requests.map(({ method }) => method)).toEqual(['GET']);

  expect((await writ('run', 'on.yaml')).status).toBe(0);
  expect(flags).toEqual({ '/flags/dark-mode': true, '/flags/billing-v2': false });
  expect((await json('audit', 'tail')).data.events).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ type: 'action.denied', action: 'flags set', resource: 'billing-v2' }),
      expect.objectContaining({ type: 'action.began', action: 'flags set', resource: 'dark-mode' }),
    ]),
  );
  expect((await writ('audit', 'verify')).status).toBe(0);
  expect((await writ('audit', 'export')).stdout).not.toContain(TOKEN);

  const { child, output } = start('mcp');
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let last = 0;
  const ask = (method, params) => {
    const id = ++last;
    send({ id, method, params });
    const replies = () =>
      output.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    return vi.waitUntil(() => replies().find((reply) => reply.id === id), { timeout: 60_000 });
  };
  await ask('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  send({ method: 'notifications/initialized' });
  const call = async (name, args) => (await ask('tools/call', { name, arguments: args })).result.structuredContent;
  expect(JSON.stringify(await call('search', { query: 'flag off' }))).toContain('flags set');
  expect((await call('run', { operation: 'flags view', args: ['dark-mode'] })).data.outputs).toEqual({ on: true });
  const asked = await call('run', { operation: 'flags set', args: ['dark-mode', 'on=false'] });
  expect(asked.data).toMatchObject({ status: 'waiting', waiting: [{ reason: 'approval' }] });
  expect(flags['/flags/dark-mode']).toBe(true);
});
