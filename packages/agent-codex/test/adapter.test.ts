import { cleanEnv, scratch } from '@writ/testbed';
import { adapterContract, talkTo, withStandIn } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { codex } from '../src/index.ts';

adapterContract(codex);

test('an error event from codex does not fail a turn that completes', async () => {
  const agent = await withStandIn(codex, [
    { print: '{"type":"error","message":"Reconnecting... 1/5"}' },
    { say: 'Fine.' },
  ]);
  expect((await agent.turn('go')).text).toBe('Fine.');
  expect(agent.events).toContainEqual({ type: 'notice', text: 'Reconnecting... 1/5' });
});

const message = 'Reconnecting... waiting for network (Connection failed: error sending request)';
const WAIT = { print: JSON.stringify({ type: 'error', message }) };
const GATEWAY = 'model_provider = "own"\n[model_providers.own]\nbase_url = "https://llm.example.com/v1"\n';
const withSettings = (text, env = {}) => cleanEnv({ CODEX_HOME: scratch({ 'config.toml': text }), ...env });

test.each([
  ['', {}, 'api.openai.com', 'Check the network'],
  ['', { OPENAI_BASE_URL: 'https://llm.example.com/v1' }, 'api.openai.com', 'does not read OPENAI_BASE_URL'],
  ['openai_base_url = "http://llm.example.com:8080"', {}, 'llm.example.com:8080', 'hosts: ["llm.example.com:8080"]'],
  [GATEWAY, {}, 'llm.example.com', 'hosts: ["llm.example.com"]'],
])('waiting for the network ends, and names the host: %j %j', async (settings, env, host, remedy) => {
  const agent = await withStandIn(codex, [WAIT, WAIT, WAIT, { say: 'Too late.' }], {
    env: withSettings(settings, env),
  });
  await expect(agent.turn('go')).rejects.toMatchObject({
    data: { code: 'agent_lost', message: expect.stringContaining(host), hint: expect.stringContaining(remedy) },
  });
});

test('short outages with work between them do not add up', async () => {
  const agent = await withStandIn(codex, [WAIT, WAIT, { shell: 'true' }, WAIT, WAIT, { say: 'Fine.' }]);
  expect((await agent.turn('go')).text).toBe('Fine.');
});

test('a subscription behind a gateway can be refreshed, and no key can reach the usual model host', () => {
  const { hosts } = codex.footprint({ OPENAI_BASE_URL: 'https://llm.example.com/v1' });
  expect(hosts).toEqual(['llm.example.com', 'auth.openai.com']);
});

test("a model provider's key counts as a login only if Codex is given it", async () => {
  const check = (env) => talkTo(codex, { env: withSettings(`${GATEWAY}env_key = "OWN_KEY"`, env) }).checkLogin();
  expect(await check({ OWN_KEY: 'dummy' })).toBe('logged in by OWN_KEY');
  await expect(check({})).rejects.toMatchObject({
    data: { code: 'agent_logged_out', hint: expect.stringContaining('agents: {codex: {env: [OWN_KEY]}}') },
  });
});
