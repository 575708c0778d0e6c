import { isAscii } from 'node:buffer';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const FILES = { 'a.yaml': 'inputs: {name: {default: a, pattern: "^a+$"}}\nsteps: [{set: {name: "${inputs.name}"}}]' };

test('compiled code is saved once for each command that succeeds, and a damaged copy is replaced', async () => {
  const cache = scratch();
  const { writ } = project(FILES, { XDG_CACHE_HOME: cache });
  expect((await writ('validate', 'absent.yaml')).status).toBe(2);
  expect(readdirSync(cache)).toEqual([]);

  await writ('validate', 'a.yaml');
  const folder = join(cache, 'writ/code');
  const path = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('cli-')),
  );
  const commands = () => JSON.parse(readFileSync(path, 'latin1').split('\n')[0]);
  const { ino } = statSync(path);
  await writ('validate', 'a.yaml');
  expect(statSync(path).ino).toBe(ino);
  await writ('run', 'a.yaml');
  expect(commands()).toEqual(['validate', 'run']);

  writeFileSync(path, readFileSync(path).subarray(0, 5000));
  expect((await writ('validate', 'a.yaml')).stdout).toContain('is valid');
  expect(commands()).toEqual(['validate']);
});

test('the code of the bundle is ASCII, which the cache relies on', () => {
  const folder = join(import.meta.dirname, '../dist');
  const files = readdirSync(folder).filter((name) => name.endsWith('.js'));
  const codeOf = (name: string) => readFileSync(join(folder, name), 'utf8').replace(/\/\*!.*?\*\//g, '');
  expect(files).toContain('main.js');
  expect(files.filter((name) => !isAscii(Buffer.from(codeOf(name))))).toEqual([]);
});

test('a cache that cannot be written changes nothing', async () => {
  const { writ } = project(FILES, { XDG_CACHE_HOME: join(scratch({ file: '' }), 'file') });
  expect(await writ('validate', 'a.yaml')).toMatchObject({ status: 0, stderr: '' });
});
