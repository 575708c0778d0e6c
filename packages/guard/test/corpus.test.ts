import { readFileSync } from 'node:fs';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { guarded } from './guarded.ts';

// The corpus is model-written. `⏎` stands for a line break within a command.
const LINES = readFileSync(new URL('corpus.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.replaceAll('⏎', '\n'));

const scripts = { build: 'tsc -p .', test: 'vitest run', lint: 'eslint .', clean: 'rm -rf dist', dev: 'vite' };

test('ordinary work on a feature branch meets no interruption', { timeout: 60_000 }, async () => {
  const { cwd, ask, sh } = guarded({ 'package.json': JSON.stringify({ scripts }), '.claude/settings.json': '{}' });
  writeFiles(cwd, { 'a.txt': 'changed\n', 'notes.md': 'new\n' });
  sh('git remote set-url origin https://github.com/acme/web.git');
  const stopped: string[] = [];
  for (const line of LINES) {
    const { answer, reason } = await ask(line);
    if (answer !== 'pass') stopped.push(`${line} => ${reason.split('\n')[0]}`);
  }
  expect(stopped).toEqual([]);
  expect(new Set(LINES).size).toBeGreaterThanOrEqual(300);
});
