import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { manyFiles, repository } from '../frame/repository.ts';

const ROUNDS = 5;
const FILES = manyFiles(20_000);
const EDITS = Object.keys(FILES)
  .slice(0, 5)
  .map((path) => `sed -i s/$/+/ ${path}`);

/** Each side keeps the whole tree after each edit, without being told which file has changed. */
const BY_HAND = [
  'git worktree add --quiet -b "$(basename "$1")" "$1"',
  'cd "$1"',
  ...EDITS.flatMap((edit) => [edit, 'git add --all', 'git commit --quiet --message Edit']),
  'cd -',
  'git merge --quiet "$(basename "$1")"',
];

/** Whole commands, in a repository whose objects are packed, as those of a clone are. */
export default async function* (): AsyncIterable<Row> {
  using sample = repository({
    ...FILES,
    'writ.yaml': 'edition: 2\npolicy: {programs: [sed]}\n',
    'edit.yaml': `steps:\n${EDITS.map((edit) => `  - {lane: edit, run: ${edit}}\n`).join('')}  - land: edit\n`,
  });
  const { dir: cwd, env, git } = sample;
  git('repack', '-a', '-d', '--quiet');
  const { ours, theirs } = await timeInTurns(ROUNDS, {
    ours() {
      const [{ branch }] = JSON.parse(sample.writ('run', 'edit.yaml', '--json')).data.branches;
      assert.match(git('diff', '--shortstat', 'HEAD', branch), /5 files changed/);
    },
    theirs() {
      execFileSync('sh', ['-ec', BY_HAND.join('\n'), 'sh', mkdtempSync(join(env.HOME, 'lane-'))], { cwd, env });
      assert.match(git('diff', '--shortstat', 'ORIG_HEAD', 'HEAD'), /5 files changed/);
    },
  });
  const against = { name: 'the same by hand, with `git worktree`', value: theirs };
  yield { name: 'five edits in a lane and a land, in 20,000 files', unit: 'ms', value: ours, against, atMost: 1.3 };
}
