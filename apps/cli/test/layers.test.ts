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
    'apps/cli/src/skips.ts': "export * from '@writ/runtime';",
  });
  mkdirSync(join(dir, 'node_modules/@writ'), { recursive: true });
  for (const name of ['kernel', 'runtime'])
    symlinkSync(`../../packages/${name}`, join(dir, 'node_modules/@writ', name));

  const args = ['--config', join(root, '.dependency-cruiser.cjs'), 'packages', 'apps'];
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/depcruise'), args, { cwd: dir, encoding: 'utf8' });

  const found = [...stdout.matchAll(/error\S* (\S+): \S*?((?:packages|apps)\S+\.ts)/g)].map(
    ([, rule, file]) => `${file} ${rule}`,
  );
  expect(found.sort()).toEqual([
    'apps/cli/src/skips.ts layer-cli',
    'packages/kernel/src/declared.ts layer-kernel',
    'packages/kernel/src/types.ts layer-kernel',
    'packages/kernel/src/undeclared.ts unresolved',
    'packages/provider-x/src/index.ts no-io',
    'packages/runtime/src/past.ts entry-point-only',
    'packages/runtime/src/spawns.ts only-engines-reach-out',
  ]);
  expect(status).not.toBe(0);
});
