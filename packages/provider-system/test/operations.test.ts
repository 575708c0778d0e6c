import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { commandProvider, filesProvider, httpProvider } from '../src/index.ts';
import { project } from './project.ts';

test('every parameter is described, and every file write can be previewed and recovered', () => {
  for (const { params } of [filesProvider, commandProvider, httpProvider].flatMap(({ operations }) => operations)) {
    expect(Object.values(z.toJSONSchema(params).properties).filter((field) => !field.description)).toEqual([]);
  }
  const writes = filesProvider.operations.filter(({ effect }) => effect !== 'read');
  expect(writes.filter(({ preview, recovery }) => !preview || !recovery)).toEqual([]);
});

describe('files', () => {
  test('text round-trips byte for byte', async () => {
    const { run, text } = project({ a: '\uFEFFé\r\n😀' });
    await run('write', { path: 'new/b', content: (await run('read', { path: 'a' })).content });
    expect(text('new/b')).toBe('\uFEFFé\r\n😀');
  });

  test('a file that is not UTF-8 is read only as base64, and survives an append', async () => {
    const { run } = project({ a: Uint8Array.of(255, 254) });
    await expect(run('read', { path: 'a' })).rejects.toThrow('a is not UTF-8 text');
    await run('append', { path: 'a', content: 'x' });
    expect((await run('read', { path: 'a', encoding: 'base64' })).content).toBe('//54');
    await expect(run('write', { path: 'a', content: '%%', encoding: 'base64' })).rejects.toThrow('not base64');
    await expect(run('read', { path: 'b' })).rejects.toMatchObject({ code: 'not_found' });
  });

  test('appends at the same time all land once', async () => {
    const { run, text } = project();
    await Promise.all([...'abcdefgh'].map((content) => run('append', { path: 'log', content })));
    expect([...text('log')].sort().join('')).toBe('abcdefgh');
  });

  test('an append is found by what follows the old end, not by an equal line before it', async () => {
    const { action, dir } = project({ log: 'x\n' });
    const append = action('append', { path: 'log', content: 'x\n' });
    const before = await append.before();
    expect(await append.find(before)).toEqual({ state: 'absent' });
    const output = await append.perform(before);
    expect(await append.find(before)).toEqual({ state: 'landed', output });
    writeFiles(dir, { log: 'y\nx\n' });
    expect(await append.find(before)).toMatchObject({ state: 'unclear' });
  });

  test('a move is previewed, and found once it has happened', async () => {
    const move = project({ 'a/x': '1' }).action('move', { from: 'a', to: 'b' });
    expect((await move.preview()).changes).toEqual([
      { subject: 'a/x', before: '1', after: null },
      { subject: 'b/x', before: null, after: '1' },
    ]);
    const before = await move.before();
    expect(await move.find(before)).toEqual({ state: 'absent' });
    const output = await move.perform(before);
    expect(await move.find(before)).toEqual({ state: 'landed', output });
  });

  test('copy and delete can be repeated', async () => {
    const { run, dir } = project({ 'a/x': '1' });
    for (const _ of [1, 2]) await run('copy', { from: 'a', to: 'b' });
    for (const _ of [1, 2]) await run('delete', { path: 'a', recursive: true });
    expect(existsSync(join(dir, 'a'))).toBe(false);
    expect(await run('list', { glob: ['*/x'] })).toEqual([{ path: 'b/x', type: 'file', size: 1 }]);
  });
});

test('a program that fails gives its status, last words and output', async () => {
  const { run } = project({}, commandProvider);
  const error = await run('run', { argv: ['sh', '-c', 'echo out; seq 30 >&2; exit 3'] }).catch((thrown) => thrown);
  expect(error.data).toMatchObject({ code: 'exit_status', status: 3 });
  expect(error.message).toMatch(/^sh exited with status 3: 21\n[\d\n]*30$/);
  expect([error.outcomeUnknown, error.output.stdout]).toEqual([false, 'out\n']);
});

test('http sends the request that policy is shown, and takes no other scheme', async () => {
  const server = await loopback(() => ({ status: 201, body: { id: 1 } }));
  const { action } = project({}, httpProvider);
  const post = action('post', { url: `${server.url}/a?b=1`, query: { c: 'd&e=#' }, body: { f: 1 } });
  expect(post.reach().request).toEqual({ method: 'POST', url: `${server.url}/a?b=1&c=d%26e%3D%23`, body: { f: 1 } });
  expect(await post.perform()).toMatchObject({ status: 201, body: { id: 1 } });
  expect(server.requests).toMatchObject([{ query: { b: '1', c: 'd&e=#' }, body: { f: 1 } }]);
  expect(() => action('get', { url: 'ftp://127.0.0.1:9/a' })).toThrow('must be an http or https URL');
});

test('a path that ends in a slash never becomes a file', async () => {
  const { run, text } = project({ a: '1', 'folder/b': '2' });
  for (const [name, params] of [
    ['write', { path: 'new/', content: '' }],
    ['copy', { from: 'a', to: 'new/' }],
    ['move', { from: 'a', to: 'new/' }],
  ]) {
    await expect(run(name, params)).rejects.toThrow('new/ names a folder');
  }
  await run('move', { from: 'folder', to: 'new/' });
  expect([text('a'), text('new/b')]).toEqual(['1', '2']);
});

test("an edit of every file leaves out git's own", async () => {
  const { run } = project({ a: 'x', '.git/config': 'x', 'module/.git': 'x' });
  const { files } = await run('replace', { path: '.', from: 'x', to: 'y', include: ['**'], exclude: [] });
  expect(files.map(({ path }) => path)).toEqual(['a']);
});
