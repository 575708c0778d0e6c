import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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

test.each([
  ['.mcp.json', '{"mcpServers": []}'],
  ['.codex/config.toml', 'mcp_servers = {other = {command = "other"}}'],
])('init writes nothing if it cannot add to %s', async (file, content) => {
  const { dir, json } = project({ [file]: content });
  expect(await json(...BOTH)).toMatchObject({ status: 2, error: { message: expect.stringContaining(file) } });
  expect([readFileSync(join(dir, file), 'utf8'), existsSync(join(dir, 'writ.yaml'))]).toEqual([content, false]);
});
