import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const SETTINGS =
  '\uFEFF{"permissions": {"allow": ["Read"]},\r\n\t"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "mine"}]}]}}';
const CONFIG = '# Mine\nmodel = "x"\n';

test("installing keeps the user's settings, and uninstalling leaves them as they were", async () => {
  const { dir, env, json } = project(repository());
  const config = join(env.HOME ?? '', '.codex/config.toml');
  writeFiles(dir, { '.claude/settings.json': SETTINGS });
  writeFiles(env.HOME ?? '', { '.codex/config.toml': CONFIG });
  const files = [join(dir, '.claude/settings.json'), config, join(dir, '.git/info/exclude')];
  const texts = () => files.map((file) => readFileSync(file, 'utf8'));
  const before = texts();

  expect((await json('guard', 'install', 'claude', 'codex')).data.hooks).toMatchObject([
    { runs: true },
    { runs: false, problems: [expect.stringContaining('does not trust this project')] },
  ]);
  const installed = texts();
  expect(JSON.parse(installed[0] ?? '')).toMatchObject({
    permissions: { allow: ['Read'] },
    hooks: { PreToolUse: [{ hooks: [{ command: 'mine' }] }, {}] },
  });
  expect(git(dir, 'status', '--short')).toBe('');
  await json('guard', 'install', 'claude', 'codex');
  expect(texts()).toEqual(installed);

  await json('guard', 'uninstall');
  expect(texts()).toEqual(before);
  expect(['.codex', '.agents', '.claude/skills'].filter((name) => existsSync(join(dir, name)))).toEqual([]);
});

test('a tracked file is left alone, a later edit is kept, and status sees a hook that is turned off', async () => {
  const { dir, json } = project(repository({ '.claude/settings.json': '{}' }));
  const { file } = (await json('guard', 'install', 'claude')).data.hooks[0];
  expect(file).toBe(join(dir, '.claude/settings.local.json'));
  const settings = JSON.parse(readFileSync(file, 'utf8'));
  writeFiles(dir, { '.claude/settings.local.json': JSON.stringify({ ...settings, disableAllHooks: true }) });
  expect(await json('guard', 'status')).toMatchObject({ status: 1, error: { message: 'a hook would not run' } });
  await json('guard', 'uninstall');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ disableAllHooks: true });

  const lost = spawnSync('sh', ['-c', settings.hooks.PreToolUse[0].hooks[0].command.replace('main.js', 'gone.js')]);
  expect(lost.status).toBe(2);
});

test("the project's rules follow a Codex call into another folder", async () => {
  const { dir, env, json } = project({ 'writ.yaml': 'policy: {rules: [{deny: deployctl wipe}]}' });
  const { file } = (await json('guard', 'install', 'codex')).data.hooks[0];
  const { command } = JSON.parse(readFileSync(file, 'utf8')).hooks.PreToolUse[0].hooks[0];
  const input = JSON.stringify({ cwd: env.HOME, tool_name: 'Bash', tool_input: { command: 'deployctl wipe' } });
  expect(spawnSync('sh', ['-c', command], { cwd: dir, env, input, encoding: 'utf8' }).stdout).toContain(
    'deny: deployctl wipe',
  );
});

test('settings that do not parse stop the installation before anything is written', async () => {
  const { dir, json } = project({ '.codex/hooks.json': '{' });
  expect(await json('guard', 'install', 'claude', 'codex')).toMatchObject({ status: 2, error: { code: 'invalid' } });
  expect(existsSync(join(dir, '.claude'))).toBe(false);
});
