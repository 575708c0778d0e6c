import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '../../..');

test('the layer check fails each import that breaks the layers, and no other', () => {
  const dir = scratch({
    'packages/kernel/package.json': '{"name": "@writ/kernel", "exports": "./src/index.ts"}',
    'packages/kernel/src/index.ts': 'export const low = 1;',
    'packages/kernel/src/inner.ts': 'export const inner = 1;',
    'packages/kernel/src/declared.ts': "export { high } from '@writ/runtime';",
    'packages/kernel/src/types.ts': "import type { High } from '@writ/runtime'; export type Low = High;",
    'packages/kernel/src/undeclared.ts': "export * from '@writ/sdk';",
    'packages/runtime/package.json': '{"name": "@writ/runtime", "exports": "./src/index.ts"}',
    'packages/runtime/src/index.ts': "export { low as high } from '@writ/kernel'; export type High = 1;",
    'packages/runtime/src/past.ts': "export * from '../../kernel/src/inner.ts';",
    'packages/runtime/src/spawns.ts': "export * from 'node:child_process';",
    'packages/provider-x/src/index.ts': "export * from 'node:fs';",
    'packages/runtime/src/model/plan.ts': 'export type Plan = 1;',
    'packages/runtime/src/workers/wait.ts': 'export type Wait = 1;',
    'packages/runtime/src/classify/down.ts': "export type { Plan } from '../model/plan.ts';",
    'packages/runtime/src/classify/up.ts': "export type { Wait } from '../workers/wait.ts';",
    'packages/runtime/src/novel/new.ts': "export type { Plan } from '../model/plan.ts';",
    'packages/sdk/src/service/open.ts': 'export type Service = 1;',
    'packages/sdk/src/mcp/serves.ts': "export type { Service } from '../service/open.ts';",
    // No file is in a cycle here. Only the two folders are, and only by their types.
    'packages/doctrine/src/a/gives.ts': 'export type A = 1;',
    'packages/doctrine/src/a/takes.ts': "export type { B } from '../b/gives.ts';",
    'packages/doctrine/src/b/gives.ts': 'export type B = 1;',
    'packages/doctrine/src/b/takes.ts': "export type { A } from '../a/gives.ts';",
    'packages/doctrine/src/c/takes.ts': "export type { A } from '../a/gives.ts';",
    'apps/cli/src/skips.ts': "export * from '@writ/runtime';",
  });
  mkdirSync(join(dir, 'node_modules/@writ'), { recursive: true });
  for (const name of ['kernel', 'runtime'])
    symlinkSync(`../../packages/${name}`, join(dir, 'node_modules/@writ', name));

  const args = ['--config', join(root, '.dependency-cruiser.cjs'), 'packages', 'apps'];
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/depcruise'), args, { cwd: dir, encoding: 'utf8' });

  const found = [...stdout.matchAll(/error\S* (\S+): \S*?((?:packages|apps)[\w./-]+)/g)].map(
    ([, rule, file]) => `${file} ${rule}`,
  );
  expect(found.sort()).toEqual([
    'apps/cli/src/skips.ts layer-cli',
    'packages/doctrine/src/a no-folder-cycles',
    'packages/doctrine/src/b no-folder-cycles',
    'packages/kernel/src/declared.ts layer-kernel',
    'packages/kernel/src/types.ts layer-kernel',
    'packages/kernel/src/undeclared.ts unresolved',
    'packages/provider-x/src/index.ts no-io',
    'packages/runtime/src/classify/up.ts runtime-order',
    'packages/runtime/src/novel/new.ts unlisted-folder',
    'packages/runtime/src/past.ts entry-point-only',
    'packages/runtime/src/spawns.ts only-engines-reach-out',
    'packages/sdk/src/mcp/serves.ts sdk-order',
  ]);
  expect(status).not.toBe(0);
});
