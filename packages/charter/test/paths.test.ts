import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { judgePath, loadCharter } from '../src/index.ts';

function access(paths, path, surface = '/app', reserved = ['/state']) {
  const policy = { paths, defaults: {}, rules: [], packFiles: ['/app/packs/team/pack.yaml'] };
  return ['read', 'write']
    .filter((each) => judgePath(policy, { path, access: each, surface, reserved }).decision === 'allow')
    .join(' ');
}

const EVERYWHERE = { read: ['/'], write: ['/'] };

test.each([
  ['/app/docs/a.md', 'read write'],
  ['/app/docs2/a.md', 'read'],
  ['/app/..a', 'read'],
  ['/app2/docs/a.md', ''],
  ['/out/a', 'write'],
])('paths decide what can be done to %s: %s', (path, expected) => {
  expect(access({ read: ['.'], write: ['docs', '/out'] }, path)).toBe(expected);
});

test.each([
  '/app/writ.yaml',
  '/app/sub/WRIT.yaml',
  '/app/.git',
  '/app/a/.GiT/hooks/pre-commit',
  '/app/.git./config',
  '/app/.g\u200cit/config',
  '/other/.git/config',
  '/app/packs/team/pack.yaml',
  '/app/packs',
  '/app',
  '/',
])('%s is never written', (path) => {
  expect(access(EVERYWHERE, path)).toBe('read');
});

test.each(['/app/.gitignore', '/app/.github/ci.yaml', '/app/packs/team/personas/a.md'])('%s can be written', (path) => {
  expect(access(EVERYWHERE, path)).toBe('read write');
});

test.each([
  ['/state/writ.db', '/app', '/state', ''],
  ['/STATE/writ.db', '/app', '/state', ''],
  ['/state/lanes/a/x', '/state/lanes/a', '/state', 'read write'],
  ['/state/lanes/b/x', '/state/lanes/a', '/state', ''],
  ['/state/writ.db', '/state', '/state', ''],
  ['/app/var/state/writ.db', '/app', '/app/var/state', ''],
  ['/app/var', '/app', '/app/var/state', 'read'],
])('%s from the surface %s, with state in %s, allows: %s', (path, surface, state, expected) => {
  expect(access(EVERYWHERE, path, surface, [state])).toBe(expected);
});

test('an absolute entry may be written through a link, and the other list keeps its default', async () => {
  const [cwd, real] = [scratch(), scratch()];
  symlinkSync(real, join(cwd, 'link'));
  const text = JSON.stringify({ policy: { paths: { write: [join(cwd, 'link', 'new')] } } });
  const { policy } = await loadCharter({ cwd: scratch({ 'writ.yaml': text }) });
  expect(policy.paths).toEqual({ read: ['.'], write: [join(real, 'new')] });
});
