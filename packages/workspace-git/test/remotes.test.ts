import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { land, lane, PRIMARY, read, setUp, work } from './harness.ts';

test('runs share one clone of a remote, and each begins at its ref as it is then', async () => {
  const url = repository({ version: '1' });
  git(url, 'tag', '--annotate', '--message', 'One', 'v1');
  const { home, open } = setUp({ project: scratch() });
  const version = async (run, ref) =>
    read((await (await open(run, { url, ref })).materialize(PRIMARY)).root, 'version');
  expect(await Promise.all(['a', 'b', 'c', 'd'].map((run) => version(run)))).toEqual(['1', '1', '1', '1']);
  writeFiles(url, { version: '2' });
  git(url, 'commit', '--quiet', '--all', '--message', 'Two');
  expect([await version('e'), await version('f', 'v1')]).toEqual(['2', '1']);
  expect(readdirSync(join(home, 'clones'))).toHaveLength(1);
  await expect(version('g', 'nope')).rejects.toThrow('has no branch, tag or commit "nope"');
  await expect(version('h', 'main:refs/heads/x')).rejects.toThrow('is not the name of');
  await expect(open('i', { url: '--upload-pack=x' })).rejects.toThrow('is not the address');
  await expect((await open('j', { url: 'missing' })).materialize(PRIMARY)).rejects.toThrow(/cannot fetch .*missing/);
});

test('a ref that is a tag and a branch at different commits is refused, and its full name is taken', async () => {
  const url = repository({ version: '1' });
  git(url, 'tag', '--annotate', '--message', 'One', 'v1');
  writeFiles(url, { version: '2' });
  git(url, 'commit', '--quiet', '--all', '--message', 'Two');
  git(url, 'branch', 'v1');
  const { open } = setUp({ project: scratch() });
  const version = async (run, ref) =>
    read((await (await open(run, { url, ref })).materialize(PRIMARY)).root, 'version');
  await expect(version('a', 'v1')).rejects.toThrow('it names refs/tags/v1 and refs/heads/v1');
  expect([await version('b', 'refs/tags/v1'), await version('c', 'refs/heads/v1')]).toEqual(['1', '2']);
});

test('with a mirror, a lane begun on one machine is landed on another, and the first catches up', async () => {
  const project = repository();
  const remote = addRemote(project);
  const clone = scratch();
  git(clone, 'clone', '--quiet', remote, '.');
  const [one, two] = [setUp({ project, mirror: 'origin' }), setUp({ project: clone, mirror: 'origin' })];

  const first = await one.open();
  await work(first, 'a', { a: 'a' });
  writeFiles((await first.find(PRIMARY)).root, { draft: 'uncommitted' });
  await first.publish();

  const second = await two.open();
  const [base, tip] = [git(remote, 'rev-parse', 'main'), git(remote, 'rev-parse', 'writ/lanes/r1/a')];
  expect(await second.diff(base, tip)).toContain('+++ b/a');
  expect(git(clone, 'for-each-ref', 'refs/writ', 'refs/heads/writ')).toBe('');
  expect((await second.find(lane('a'))).state).toBe('deleted');
  await second.materialize(PRIMARY);
  await land(second, 'a');
  await second.publish();

  const { root } = await (await one.open()).materialize(PRIMARY);
  expect([read(root, 'a'), read(root, 'draft')]).toEqual(['a', 'uncommitted']);
  expect(git(remote, 'ls-tree', '--name-only', 'writ/r1')).toBe('README.md\na');
});

test('with a mirror, two homes that share one repository do not undo each other’s work', async () => {
  const project = repository();
  addRemote(project);
  const [one, two] = [setUp({ project, mirror: 'origin' }), setUp({ project, mirror: 'origin' })];
  for (const [machine, name] of [
    [one, 'a'],
    [two, 'b'],
    [one, 'c'],
  ]) {
    const workspace = await machine.open();
    await work(workspace, 'x', { [name]: name });
    await workspace.publish();
  }
  expect(git(project, 'ls-tree', '--name-only', 'writ/lanes/r1/x')).toBe('README.md\na\nb\nc');
});
