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

/** The built command, which starts several times faster than the source. */
const APPROVE = [join(import.meta.dirname, '../../../../apps/cli/dist/main.js'), 'approve', 'last'];

const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/** The calls at which to kill. Dying just before one that only reads leaves the same as dying just after it. */
const KILLED_AT = { after: '*', before: 'update-ref|read-tree|commit-tree|version|cat-file' };

/** A `git` that kills the Writ that started it, just before or just after the `nth` of those calls. */
function killingGit(nth, when) {
  const bin = scratch({ count: '0' });
  const call = `${REAL_GIT} "$@"`;
  const script = `#!/bin/sh
case $1 in ${KILLED_AT[when]}) ;; *) exec ${call};; esac
read n < ${bin}/count; n=$((n + 1)); echo $n > ${bin}/count
[ $n = ${nth} ] || exec ${call}
${when === 'after' ? call : ''}
kill -9 $PPID`;
  writeFiles(bin, { git: script });
  return bin;
}

/** A run that waits just before its land, and a way to put the repository and Writ's home back to that moment. */
async function beforeLanding() {
  const env = cleanEnv();
  const { dir, writ, run } = await project({ old: 'old' }, env);
  const { id } = (await run(CAPABILITY)).data;
  await writ.close();
  const copies = scratch();
  const sh = (script) => execFileSync('sh', ['-ec', script, 'sh', dir, env.WRIT_HOME, copies]);
  sh('cp -pR "$1" "$3/project"; cp -pR "$2" "$3/home"');
  return { id, dir, env, rewind: () => sh('rm -rf "$1" "$2"; cp -pR "$3/project" "$1"; cp -pR "$3/home" "$2"') };
}

async function expectSameResult({ id, dir, env }, nth) {
  // A git that dies with Writ leaves its locks.
  const locks = [`refs/heads/writ/${id}.lock`, `worktrees/writ-${id}-primary/index.lock`];
  writeFiles(join(dir, '.git'), Object.fromEntries(locks.map((lock) => [lock, ''])));
  const { writ, result } = await project(dir, env);
  const reply = await writ.resume({ run: id });
  const { commit, verdicts } = step(reply, 'merge').output ?? {};
  expect({ nth, error: reply.error }).toEqual({ nth, error: null });
  expect(verdicts).toMatchObject([{ verdict: 'pass', commit }]);
  expect(git(dir, 'rev-list', '--merges', `writ/${id}`)).toBe(commit);
  expect(step(reply, 'status').output.files).toMatchObject([{ path: 'draft' }]);
  expect(result(reply)).toEqual(['a', 'b', 'draft']);
  expect(git(dir, 'worktree', 'list')).not.toContain('candidate');
  expect([git(dir, 'fsck', '--no-dangling'), git(dir, 'status', '--porcelain')]).toEqual(['', '']);
  await writ.close();
}

test.each(['before', 'after'])(
  'a land that is killed just %s any one of its programs resumes to the same result',
  { timeout: 900_000 },
  async (when) => {
    const waiting = await beforeLanding();
    const { dir, env, rewind } = waiting;
    const dies = (nth) => {
      rewind();
      const options = { cwd: dir, env: { ...env, PATH: `${killingGit(nth, when)}:${env.PATH}` } };
      return spawnSync(process.execPath, APPROVE, options).signal === 'SIGKILL';
    };
    let kills = 0;
    while (dies(kills + 1)) await expectSameResult(waiting, ++kills);
    expect(kills).toBeGreaterThan(when === 'after' ? 25 : 6);
  },
);
