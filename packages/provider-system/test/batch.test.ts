import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './project.ts';

const bump = { path: '.', include: ['**/*.json'], key: 'v', value: 2 };
const grow = { path: '.', include: ['*.txt'], from: 'a', to: 'aa', matches: 1 };

test('a batch edits the files that have the key, and leaves installed packages alone', async () => {
  const one = '{"v":1}';
  const { run, text } = project({ 'a.json': one, 'b/b.json': '{"v":2}', 'c.json': '{}', 'node_modules/d.json': one });
  expect(await run('json set', bump)).toEqual({
    changed: true,
    files: [
      { path: 'a.json', matches: 1, changed: true },
      { path: 'b/b.json', matches: 1, changed: false },
    ],
  });
  expect(['a.json', 'c.json', 'node_modules/d.json'].map(text)).toEqual(['{"v":2}', '{}', one]);
});

test('every problem of a batch is reported, and no file is written', async () => {
  const { run, text } = project({
    'a.json': '{"v":1}',
    'b.json': '{}',
    'c.json': '{\n"v"',
    'd.json': Uint8Array.of(255),
  });
  const error = await run('json set', { ...bump, matches: 1 }).catch((thrown) => thrown);
  expect(error.data.failures.map(({ message }) => message)).toEqual([
    'b.json: expected 1 match, and found 0',
    'c.json: it is not valid JSON (see line 2)',
    'd.json is not UTF-8 text',
  ]);
  expect(text('a.json')).toBe('{"v":1}');
});

test.each([
  [{ include: ['*.yaml'] }, 'no file in . matches *.yaml'],
  [{ key: 'w' }, 'the edit matches nothing'],
  [{ include: undefined }, '. is a folder'],
  [{ key: 'a..b' }, 'is not a key'],
  [{ path: 'a.json', include: undefined, key: 'v.w' }, 'the edit matches nothing'],
])('an edit with %j fails', async (change, message) => {
  await expect(project({ 'a.json': '{"v":1}' }).run('json set', { ...bump, ...change })).rejects.toThrow(message);
});

test('a preview shows each change and makes none', async () => {
  const { action, text } = project({ '1.txt': 'a' });
  expect(await action('replace', grow).preview()).toEqual({
    changes: [{ subject: '1.txt', before: 'a', after: 'aa' }],
  });
  expect(text('1.txt')).toBe('a');
});

test('a batch that was killed halfway is finished without editing any file twice', async () => {
  const { action, text, dir } = project({ '1.txt': 'a', '2.txt': 'a' });
  const edit = action('replace', grow);
  const before = await edit.before();
  writeFiles(dir, { '1.txt': 'aa' });
  expect(await edit.find(before)).toEqual({ state: 'absent' });

  const output = await edit.perform(before);
  expect(['1.txt', '2.txt'].map(text)).toEqual(['aa', 'aa']);
  expect(output.files.map(({ changed }) => changed)).toEqual([true, true]);
  expect(await edit.find(before)).toEqual({ state: 'landed', output });

  writeFiles(dir, { '1.txt': 'aa and more' });
  expect(await edit.find(before)).toMatchObject({ state: 'unclear' });
});

test('edits of one file at the same time all take effect', async () => {
  const { run, text } = project({ 'a.json': '{}' });
  await Promise.all([...'abcdefgh'].map((key) => run('json set', { path: 'a.json', key, value: 1 })));
  expect(Object.keys(JSON.parse(text('a.json'))).sort()).toEqual([...'abcdefgh']);
});
