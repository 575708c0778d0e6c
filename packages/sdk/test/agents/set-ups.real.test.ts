import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, scratch, writeFiles } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { sandboxed } from './sandboxed.ts';

const step = (agent) => `steps: [{agent: ${agent}, access: edit, prompt: Go}]`;
/** With no key, and no search for a cloud machine's own login. */
const NO_KEY = { ANTHROPIC_API_KEY: undefined, AWS_EC2_METADATA_DISABLED: 'true', METADATA_SERVER_DETECTION: 'none' };

test.each(['claude', 'bridge'])(
  "%s runs its first command although the user's settings ask for a sandbox",
  async (agent) => {
    const { run, env, model } = await sandboxed(() => [{ shell: 'echo it ran' }]);
    writeFiles(env.CLAUDE_CONFIG_DIR, { 'settings.json': '{"sandbox": {"enabled": true}}' });
    expect((await run(step(agent))).error).toBeNull();
    expect(model.scenes.at(-1).results).toEqual(['it ran']);
  },
);

test.each([
  ['a key of its own', { AWS_BEARER_TOKEN_BEDROCK: 'dummy-token' }, /^Bearer dummy-token$/],
  [
    'access keys',
    { AWS_ACCESS_KEY_ID: 'FROMENV', AWS_SECRET_ACCESS_KEY: 'dummy-secret' },
    /Credential=FROMENV\/\d+\/eu-west-1/,
  ],
  ['a profile', { AWS_PROFILE: 'work' }, /Credential=FROMFILE\/\d+\/eu-west-1/],
])('claude works on Bedrock with %s', async (_, login, signature) => {
  const bedrock = await scriptedModel(() => [{ say: 'From Bedrock.' }]);
  const cloud = {
    CLAUDE_CODE_USE_BEDROCK: '1',
    AWS_REGION: 'eu-west-1',
    ANTHROPIC_BEDROCK_BASE_URL: `http://${bedrock.host}`,
  };
  const { run, env } = await sandboxed(() => [], { env: { ...NO_KEY, ...cloud, ...login } });
  writeFiles(env.HOME, { '.aws/credentials': '[work]\naws_access_key_id = FROMFILE\naws_secret_access_key = dummy\n' });
  const { error, data } = await run(step('claude'));
  expect(error).toBeNull();
  expect(data.steps[0].output.text).toBe('From Bedrock.');
  expect(bedrock.requests.at(-1).headers.authorization).toMatch(signature);
});

test("claude works on Vertex behind a gateway that logs in for it, chosen in the user's settings", async () => {
  const vertex = await scriptedModel(() => [{ say: 'From Vertex.' }]);
  const { run, env } = await sandboxed(() => [], { env: NO_KEY });
  const cloud = {
    CLAUDE_CODE_USE_VERTEX: '1',
    CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
    CLOUD_ML_REGION: 'global',
    ANTHROPIC_VERTEX_PROJECT_ID: 'acme',
    ANTHROPIC_VERTEX_BASE_URL: `http://${vertex.host}/v1`,
  };
  writeFiles(env.CLAUDE_CONFIG_DIR, { 'settings.json': JSON.stringify({ env: cloud }) });
  const { error, data } = await run(step('claude'));
  expect(error).toBeNull();
  expect(data.steps[0].output.text).toBe('From Vertex.');
  expect(vertex.requests.at(-1).path).toContain('/projects/acme/locations/global/');
});

test("on Vertex the sandbox shows gcloud's default login, and nothing else of gcloud's", async () => {
  const command = ['sh', '-c', 'cat ~/.config/gcloud/* >&2; exit 1'];
  const { run, env } = await sandboxed(() => [], {
    env: { ...NO_KEY, CLAUDE_CODE_USE_VERTEX: '1' },
    charter: { agents: { claude: { command } } },
  });
  writeFiles(join(env.HOME, '.config/gcloud'), { 'application_default_credentials.json': 'SEEN_a', other: 'SEEN_b' });
  expect((await run(step('claude'))).error.message.match(/SEEN_./g)).toEqual(['SEEN_a']);
});

async function withBlockedHost(agent, scheme) {
  const blocked = await loopback(() => ({ body: {} }));
  const { run, env, model } = await sandboxed(() => []);
  const settings = readFileSync(join(env.CODEX_HOME, 'config.toml'), 'utf8');
  writeFiles(env.CODEX_HOME, {
    'config.toml': settings.replace(`http://${model.host}`, `${scheme}://${blocked.host}`),
  });
  const { error } = await run(`steps: [{agent: ${agent}, access: read, prompt: Go, timeout: 1m}]`);
  expect(blocked.requests).toEqual([]);
  return { error, host: blocked.host };
}

test.each(['https', 'http'])('codex gives up on an %s host that the sandbox blocks, and names it', async (scheme) => {
  const { error, host } = await withBlockedHost('codex', scheme);
  expect(error.code).toMatch(/^agent_(lost|failed)$/);
  expect(error.message).toContain(host);
});

test('its bridge, which does not say which host, gives up too', async () => {
  const { error } = await withBlockedHost('codex-bridge', 'https');
  expect(error).toMatchObject({ code: 'agent_lost', hint: expect.stringContaining('"hosts" of this agent') });
});

test("config validate tries each agent's login in the sandbox, and calls no model", async () => {
  const rows = async ({ writ }) => {
    const { ok, data } = await writ.checkConfig();
    expect(ok).toBe(true);
    const own = data.checks.filter(({ kind }) => kind === 'agent' || kind === 'sandbox');
    return Object.fromEntries(own.map(({ name, status, detail }) => [name, `${status}: ${detail}`]));
  };
  const ready = await sandboxed(() => []);
  expect(await rows(ready)).toEqual({
    claude: 'ok: logged in by api_key',
    codex: 'ok: logged in by OPENAI_API_KEY',
    bridge: expect.stringMatching(/^ok/),
    'codex-bridge': expect.stringMatching(/^ok/),
    sandbox: expect.stringMatching(/^ok/),
  });
  expect(ready.model.scenes).toEqual([]);

  const bare = await sandboxed(() => [], {
    env: { ANTHROPIC_API_KEY: undefined, OPENAI_API_KEY: undefined },
    charter: null,
  });
  writeFiles(bare.env.CODEX_HOME, { 'config.toml': `openai_base_url = "http://${bare.model.host}/v1"` });
  expect(await rows(bare)).toMatchObject({
    claude: expect.stringMatching(/^warning: claude is not logged in.*set ANTHROPIC_API_KEY/),
    codex: expect.stringMatching(/^warning: codex is not logged in.*codex login$/),
  });
});

test("config validate starts the project's toolchain in the sandbox, and names what it was refused", async () => {
  const bin = scratch({ cargo: '#!/bin/sh\ntouch "$HOME/outside"\n' });
  chmodSync(join(bin, 'cargo'), 0o755);
  const { writ } = await sandboxed(() => [], {
    files: { 'Cargo.toml': '' },
    env: { PATH: `${bin}:${process.env.PATH}` },
    charter: null,
  });
  const { checks } = (await writ.checkConfig()).data;
  expect(checks.find(({ name }) => name === 'cargo')).toMatchObject({
    status: 'warning',
    detail: expect.stringMatching(/refused a write to .*outside.*sandbox\.write/),
  });
});
