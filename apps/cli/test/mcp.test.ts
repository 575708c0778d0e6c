import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { mcpClient } from './mcp-client.ts';
import { project } from './writ.ts';

const BOTH = ['init', '--register', 'claude', '--register', 'codex'];

test('a run begun over MCP finishes after writ approve, and one still going is interrupted when the client leaves', async () => {
  const site = project();
  const { client, call } = await mcpClient(site);
  const { data } = await call('run', { operation: 'files write', args: ['a.txt'], with: { content: 'A' } });
  const watched = call('show', { run: data.id, wait: 50 });
  expect((await site.writ('approve', data.id)).status).toBe(0);
  expect((await watched).data.status).toBe('succeeded');
  expect(readFileSync(join(site.dir, 'a.txt'), 'utf8')).toBe('A');

  const text = 'steps: [{provider: files, args: list ., until: "false", every: 20ms, timeout: 1h}]';
  const going = await call('run', { text, wait: 0 });
  await client.close();
  expect((await site.json('show', going.data.id)).data).toMatchObject({ status: 'interrupted', endedAt: null });
});

test("init adds to agents' settings only when asked, keeps what they hold, and does so once", async () => {
  const toml = '# mine\n[mcp_servers.other]\ncommand = "other"\n';
  const { dir, writ, json } = project({
    '.mcp.json': '{\n\t"mcpServers": {"other": {"command": "other"}},\n\t"x": 1\n}',
    '.codex/config.toml': toml,
    '.agents/skills/writ/SKILL.md': 'Mine',
  });
  const read = (file) => readFileSync(join(dir, file), 'utf8');
  await writ('init');
  expect([read('.codex/config.toml'), existsSync(join(dir, '.claude'))]).toEqual([toml, false]);

  expect((await writ(...BOTH)).stdout).toContain('~ .mcp.json');
  const mcpServers = { other: { command: 'other' }, writ: { command: 'writ', args: ['mcp'] } };
  expect(read('.mcp.json')).toBe(`${JSON.stringify({ mcpServers, x: 1 }, null, '\t')}\n`);
  expect(read('.codex/config.toml')).toContain(`${toml}\n[mcp_servers.writ]\ncommand = "writ"`);
  expect(read('.claude/skills/writ/SKILL.md')).toMatch(/^---\nname: writ\n/);
  expect(read('.agents/skills/writ/SKILL.md')).toBe('Mine');
  expect((await json(...BOTH)).data.files.filter(({ created, extended }) => created || extended)).toEqual([]);
});

test('Codex is told to pass on what the providers, the agents and the charter read, also in an earlier entry', async () => {
  const entry = '[mcp_servers.writ]\ncommand = "writ"\nargs = ["mcp"]\nenv_vars = ["MINE", "GH_TOKEN"] # kept\n';
  const { dir, writ } = project({
    'writ.yaml': 'secrets: {SLACK: {env: SLACK_TOKEN}}\nenv: [STAGE]\n',
    '.codex/config.toml': entry,
  });
  await writ('init', '--register', 'codex');
  const text = readFileSync(join(dir, '.codex/config.toml'), 'utf8');
  const names = parseToml(text).mcp_servers.writ.env_vars;
  const wanted = [
    ...['MINE', 'SLACK_TOKEN', 'STAGE', 'HTTPS_PROXY', 'https_proxy', 'TEMPORAL_API_KEY', 'ANTHROPIC_API_KEY'],
    ...['GH_ENTERPRISE_TOKEN', 'GH_HOST', 'GITHUB_API_URL', 'GITHUB_APP_ID', 'DBUS_SESSION_BUS_ADDRESS'],
    ...['KUBECONFIG', 'AWS_PROFILE', 'AWS_SECRET_ACCESS_KEY', 'SSH_AUTH_SOCK', 'XDG_STATE_HOME'],
    ...['GITEA_URL', 'GITEA_TOKEN', 'GITLAB_HOST', 'GITLAB_TOKEN', 'GIT_ASKPASS', 'VSCODE_GIT_IPC_HANDLE'],
  ];
  expect(wanted.filter((name) => !names.includes(name))).toEqual([]);
  expect(names).toHaveLength(new Set(names).size);
  expect(text).toContain('# kept');
});

test.each([
  ['.mcp.json', '{"mcpServers": []}'],
  ['.codex/config.toml', 'mcp_servers = {other = {command = "other"}}'],
])('init writes nothing if it cannot add to %s', async (file, content) => {
  const { dir, json } = project({ [file]: content });
  expect(await json(...BOTH)).toMatchObject({ status: 2, error: { message: expect.stringContaining(file) } });
  expect([readFileSync(join(dir, file), 'utf8'), existsSync(join(dir, 'writ.yaml'))]).toEqual([content, false]);
});
