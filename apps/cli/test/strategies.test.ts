import { mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const ROOT = join(import.meta.dirname, '../../..');

test("the guide's strategy runs from a project's plugin, and plan and show give its reasons", async () => {
  const [, plugin = ''] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/patterns.md'), 'utf8')) ?? [];
  const { dir, writ } = project({
    'writ.yaml': 'plugins: [./newest.mjs]',
    'newest.mjs': plugin,
    'task.yaml': `
strategy: newest-first
steps:
  - {id: old, strategy: htn, steps: [{id: only, set: {n: 1}}]}
  - {id: new, provider: files, args: read absent.txt}`,
  });
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(realpathSync(join(ROOT, 'packages/sdk/node_modules/zod')), join(dir, 'node_modules/zod'));

  const reasons = /trying new.*trying old.*taking method "only"/s;
  expect((await writ('plan', 'task.yaml')).stdout).toMatch(reasons);
  expect(await writ('run', 'task.yaml')).toMatchObject({ status: 0 });
  expect((await writ('show', 'last')).stdout).toMatch(reasons);
});
