import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { ROOT } from '../src/files.ts';
import { blocksIn } from './pages.ts';

/** What an example takes from the text around it. */
const CONTEXT = {
  'globals.d.ts': "declare const writ: import('@writ/sdk').Writ;",
  'provider.d.ts': "export const provider: Parameters<typeof import('@writ/testing').providerChecks>[0];",
};

const UNTYPED_PARAMETER = /error TS(7006|7031):/;

test('every program in the docs passes the type check', () => {
  const programs = blocksIn('js').map(([name, { text }]) => [`${name.replace(/\W+/g, '-')}.js`, `${text}export {};`]);
  const config = {
    extends: join(ROOT, 'tsconfig.base.json'),
    compilerOptions: { checkJs: true, typeRoots: [join(ROOT, 'node_modules/@types')] },
  };
  const cwd = scratch({
    ...CONTEXT,
    ...Object.fromEntries(programs),
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify(config),
  });
  symlinkSync(join(ROOT, 'tools/manual/node_modules'), join(cwd, 'node_modules'));
  expect(programs).not.toEqual([]);
  const { stdout, stderr } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), { cwd, encoding: 'utf8' });
  expect(stderr).toBe('');
  expect(stdout.split('\n').filter((line) => line && !UNTYPED_PARAMETER.test(line))).toEqual([]);
});
