import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@writ/kernel';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { bound, deny, failure } from './bound.ts';

/** A folder in which all is allowed but what is named `private`, beside one in which nothing is. */
function folder(files = {}, links = {}) {
  const [cwd, outside] = [scratch(files), scratch({ file: 'outside' })];
  for (const [name, target] of Object.entries(links)) symlinkSync(target.replace('OUT', outside), join(cwd, name));
  const checkPath = (path) => (path.startsWith(cwd) && !path.includes('private')) || deny(path);
  const text = (path) => readFileSync(join(cwd, path), 'utf8');
  return { cwd, outside, text, ...bound('file', { cwd, checkPath }) };
}
const write = (...paths) => ({ kind: 'write', files: paths.map((path) => ({ path, bytes: Buffer.from('new') })) });

test('a write creates folders, keeps a mode and goes through a link', async () => {
  const { call, cwd, text } = folder({ script: '#!/bin/sh\n' }, { link: 'script' });
  await call(write('link', 'a/b/c'));
  expect([text('script'), text('a/b/c')]).toEqual(['new', 'new']);
  expect([lstatSync(join(cwd, 'script')).mode & 0o100, readlinkSync(join(cwd, 'link'))]).toEqual([0o100, 'script']);
  expect(readdirSync(cwd)).toEqual(['a', 'link', 'script']);
});

test.each([
  ['../x', 'denied'],
  ['out/file', 'denied'],
  ['out/new/deep', 'denied'],
  ['dangling', 'denied'],
  ['around', 'denied'],
  ['loop', 'invalid'],
  ['dir', 'invalid'],
  ['./a', 'invalid'],
  ['dir/x/below', 'conflict'],
])('a batch that also writes %s fails as %s and changes nothing', async (path, code) => {
  const links = { out: 'OUT', dangling: 'OUT/none', around: 'out/../none', loop: 'loop' };
  const { call, text, outside } = folder({ a: 'old', 'dir/x': '' }, links);
  expect(await failure(call(write('a', path)))).toMatchObject({ code, outcomeUnknown: false });
  expect([text('a'), readdirSync(outside)]).toEqual(['old', ['file']]);
});

test('a write that names the version it replaces refuses any other', async () => {
  const { call, text } = folder({ a: 'old' });
  const replace = (replaces) => call({ kind: 'write', files: [{ path: 'a', bytes: Buffer.from('new'), replaces }] });
  expect((await failure(replace(null))).code).toBe('conflict');
  await replace(sha256('old'));
  expect(text('a')).toBe('new');
});

test('the draft of a killed process is cleared by the next write', async () => {
  const { call, cwd } = folder({ [`.writ-${spawnSync('true').pid}-0123456789ab.tmp`]: '' });
  await call(write('a'));
  expect(readdirSync(cwd)).toEqual(['a']);
});

test('reading gives null for no file, and refuses a huge one and a link that leads out', async () => {
  const { call, cwd } = folder({ huge: '' }, { out: 'OUT/file' });
  truncateSync(join(cwd, 'huge'), 2 ** 27);
  expect(await call({ kind: 'read', path: 'huge/none' })).toBe(null);
  expect((await failure(call({ kind: 'read', path: 'huge' }))).code).toBe('too_large');
  expect((await failure(call({ kind: 'read', path: 'out' }))).code).toBe('denied');
});

test('a listing follows globs, enters no link and leaves out what is denied', async () => {
  const { call } = folder(
    { '.a.md': '', 'b/c.md': '', 'b/d/e.md': '', 'private/f.md': '', '.git/g.md': '' },
    { out: 'OUT' },
  );
  const list = async (options) => (await call({ kind: 'list', path: '.', ...options })).map(({ path }) => path);
  expect(await list({})).toEqual(['.a.md', '.git', 'b', 'out']);
  expect(await list({ glob: ['**/*.md', '**/file'] })).toEqual(['.a.md', 'b/c.md', 'b/d/e.md']);
  expect(await list({ path: 'b', recursive: true, glob: ['!d/**'] })).toEqual(['b/c.md']);
});

test.each([
  { kind: 'delete', path: 'a', recursive: true },
  { kind: 'move', from: 'a', to: 'c' },
  { kind: 'copy', from: 'a', to: 'c' },
  { kind: 'copy', from: 'b', to: '.' },
])('%j is denied whole, for one path within it', async (request) => {
  const { call, cwd, text, outside } = folder(
    { 'a/1': '', 'a/private': '', 'b/c': '', 'b/out/file': '' },
    { out: 'OUT' },
  );
  expect((await failure(call(request))).code).toBe('denied');
  expect([text('a/1'), existsSync(join(cwd, 'c')), readFileSync(join(outside, 'file'), 'utf8')]).toEqual([
    '',
    false,
    'outside',
  ]);
});

test('copying, moving and deleting treat a link as a link', async () => {
  const { call, cwd, outside } = folder({ 'a/1': '' }, { 'a/out': 'OUT' });
  await call({ kind: 'copy', from: 'a', to: 'b' });
  await call({ kind: 'move', from: 'b/out', to: 'c/moved' });
  expect(readlinkSync(join(cwd, 'c/moved'))).toBe(outside);
  expect((await failure(call({ kind: 'delete', path: 'a' }))).code).toBe('conflict');
  await call({ kind: 'delete', path: 'a', recursive: true });
  await call({ kind: 'delete', path: 'c/moved' });
  expect([readdirSync(cwd), readdirSync(outside)]).toEqual([['b', 'c'], ['file']]);
});
