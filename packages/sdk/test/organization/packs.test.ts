import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';
import { team, WRITE } from './team.ts';

const DENY = 'policy: {rules: [{deny: files write}]}\n';

function source() {
  const dir = repository({ 'team/pack.yaml': DENY, 'team/capabilities/hi.yaml': 'steps: [{set: {a: 1}}]' });
  git(dir, 'tag', '-a', 'v1', '-m', 'One');
  const change = (text: string) => {
    writeFiles(dir, { 'team/pack.yaml': text });
    git(dir, 'commit', '-am', 'Change it');
  };
  return { dir, change, commit: git(dir, 'rev-parse', 'HEAD'), pack: { git: dir, path: 'team' } };
}

test('a pack stays at its commit until update is told yes', async () => {
  const { pack, change, commit } = source();
  const { writ, run, read } = project({ 'writ.yaml': '\uFEFF# Ours\r\nedition: 2\r\n' });
  expect((await writ.packs.add(pack)).data.commit).toBe(commit);
  expect(read('writ.yaml')).toMatch(/^# Ours\r\nedition: 2\r\npacks:\r\n {2}- \{git: .*\}\r\n$/);
  expect((await writ.packs.add(pack)).error.code).toBe('conflict');
  expect((await writ.run({ capability: 'hi' })).error).toBeNull();

  change('{}\n');
  const { data } = await writ.packs.update();
  expect(data).toMatchObject({
    written: false,
    packs: [{ from: commit, diff: expect.stringContaining(`--- a/pack.yaml`) }],
  });
  expect((await run(WRITE)).error.code).toBe('denied');
  expect((await writ.packs.update({ yes: true, actor: 'agent' })).error.code).toBe('denied');
  expect((await writ.packs.update({ yes: true })).data.written).toBe(true);
  expect((await run(WRITE)).error).toBeNull();

  const pinned = read('writ.yaml');
  change('policy: {rulez: []}');
  expect((await writ.packs.update({ yes: true })).error.code).toBe('invalid');
  expect(read('writ.yaml')).toBe(pinned);
});

test.each([
  [undefined],
  ['{}'],
  ['{"edition": 2}'],
  ['packs: [./own] # ours\nedition: 2'],
  ['packs:\n- ./own # ours\n\n# Next\nedition: 2'],
  ['packs:\n    - ./own'],
])('add writes into the charter %j', async (text) => {
  const { pack } = source();
  const { writ, run } = project({ 'own/pack.yaml': '{}', ...(text && { 'writ.yaml': text }) });
  expect((await writ.packs.add({ ...pack, ref: 'v1' })).error).toBeNull();
  expect((await run(WRITE)).error.code).toBe('denied');
});

test('a pack that cannot be had leaves nothing behind', async () => {
  const { pack } = source();
  const { writ, dir, env } = project();
  const refusal = async (more: object) => (await writ.packs.add({ ...pack, ...more })).error.message;
  expect(await refusal({ ref: 'nope' })).toContain('cannot fetch nope');
  expect(await refusal({ ref: '--upload-pack=x' })).toContain('one branch');
  expect(await refusal({ git: 'http://me:pw@127.0.0.1:1/a' })).toContain('holds a login');
  expect(readdirSync(join(env.WRIT_HOME, 'packs'))).toEqual([]);
  expect(await refusal({ path: 'nope' })).toContain('has no folder nope');
  expect(readdirSync(dir)).toEqual([]);
});

test("a floor's pack is fetched once, and stops every action while it cannot be", async () => {
  const { pack, commit, dir } = source();
  const floor = JSON.stringify({ packs: [{ ...pack, commit }] });
  const { run } = team(floor);
  expect((await run(WRITE)).error.code).toBe('denied');
  rmSync(join(dir, '.git'), { recursive: true });
  expect((await run(WRITE)).error.code).toBe('denied');
  expect((await team(floor).run(WRITE)).error.message).toContain('cannot fetch');
});
