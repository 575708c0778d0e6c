import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { guarded } from './guarded.ts';

test('settings in UTF-16 keep their values, and come back byte for byte', async () => {
  const { cwd, guard } = guarded();
  const file = join(cwd, '.claude/settings.json');
  const bytes = Buffer.from('\uFEFF{\r\n\t"model": "é"\r\n}\r\n', 'utf16le');
  writeFiles(cwd, { '.claude/settings.json': '' });
  writeFileSync(file, bytes);
  await guard.install({ agents: ['claude'] });
  expect(readFileSync(file, 'utf8')).toMatch(/^{\r\n\t"model": "é",\r\n\t"hooks"/);
  await guard.uninstall({});
  expect(readFileSync(file)).toEqual(bytes);
});

test("Codex's configuration keeps its line endings", async () => {
  const { env, guard } = guarded();
  const [name, text] = ['.codex/config.toml', '\uFEFFmodel = "x"\r\n'];
  const read = () => readFileSync(join(env.HOME ?? '', name), 'utf8');
  writeFiles(env.HOME ?? '', { [name]: text });
  await guard.install({ agents: ['codex'] });
  expect(read()).toContain('trusted_hash');
  expect(read()).not.toMatch(/[^\r]\n/);
  await guard.uninstall({});
  expect(read()).toBe(text);
});
