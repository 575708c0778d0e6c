import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { cleanEnv, git, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

const CAPABILITY = `
lanes: {setup: [git version]}
gates: {g: {run: "git cat-file -e HEAD:a"}}
steps:
  - {lane: a, script: echo a > a; rm old}
  - {lane: b, script: echo b > b}
  - land: b
  - {provider: files, args: write draft content=uncommitted}
  - approve: Land?
  - {id: merge, land: a, gates: [g]}
  - {id: status, provider: git, args: status}`;

const APPROVE = `
import { createWrit } from ${JSON.stringify(join(import.meta.dirname, '../../src/index.ts'))};
const writ = createWrit();
await writ.approve({ run: 'last' });
await writ.close();`;

const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/** A `git` that kills the Writ that started it, just before or just after its call number `nth`. */
function killingGit(nth, when) {
  const bin = scratch({ count: '0' });
  const call = `${REAL_GIT} "$@"`;
  const script = `#!/bin/sh
read n < ${bin}/count; n=$((n + 1)); echo $n > ${bin}/count
[ $n = ${nth} ] || exec ${call}
${when === 'after' ? call : ''}
kill -9 $PPID`;
  writeFiles(bin, { git: script });
  return bin;
}

/** Returns false once Writ makes fewer calls than `nth`, and so was not killed. */
async function killAndResume(nth, when) {
  const env = cleanEnv();
  const { dir, writ, run, result } = await project({ old: 'old' }, env);
  const { id } = (await run(CAPABILITY)).data;
  const { signal } = spawnSync(process.execPath, ['--input-type=module', '--eval', APPROVE], {
    cwd: dir,
    env: { ...env, PATH: `${killingGit(nth, when)}:${env.PATH}` },
  });
  if (signal !== 'SIGKILL') return false;

  // A git that dies with Writ leaves its locks.
  const locks = [`refs/heads/writ/${id}.lock`, `worktrees/writ-${id}-primary/index.lock`];
  writeFiles(join(dir, '.git'), Object.fromEntries(locks.map((lock) => [lock, ''])));
  const reply = await writ.resume({ run: id });
  const { commit, verdicts } = step(reply, 'merge').output ?? {};
  expect({ nth, error: reply.error }).toEqual({ nth, error: null });
  expect(verdicts).toMatchObject([{ verdict: 'pass', commit }]);
  expect(git(dir, 'rev-list', '--merges', `writ/${id}`)).toBe(commit);
  expect(step(reply, 'status').output.files).toMatchObject([{ path: 'draft' }]);
  expect(result(reply)).toEqual(['a', 'b', 'draft']);
  expect((await writ.lanes()).data.lanes.map(({ surface }) => surface)).toEqual(['lane', 'lane', 'primary']);
  expect([git(dir, 'fsck', '--no-dangling'), git(dir, 'status', '--porcelain')]).toEqual(['', '']);
  await writ.close();
  return true;
}

test.each(['before', 'after'])(
  'a land that is killed %s any one of its programs resumes to the same result',
  { timeout: 900_000 },
  async (when) => {
    let nth = 1;
    while (await killAndResume(nth, when)) nth++;
    expect(nth).toBeGreaterThan(20);
  },
);
