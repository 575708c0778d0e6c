import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { condaPeer } from '../frame/peers.ts';
import { project } from '../frame/project.ts';

const PROGRAMS = 200;
const ROUNDS = 5;

/** Whole commands. The program is `uname`, which does next to nothing and is not built into go-task's shell. */
export default async function* (): AsyncIterable<Row> {
  const task = join(condaPeer('go-task=3.51.1'), 'task');
  using sample = project({
    'writ.yaml': 'policy: {programs: [uname]}',
    'programs.yaml': `steps:\n${'  - run: uname\n'.repeat(PROGRAMS)}`,
    'Taskfile.yml': `version: '3'\ntasks:\n  default:\n    cmds:\n${'      - uname\n'.repeat(PROGRAMS)}`,
  });
  const least = (way: string) =>
    sample.node(join(import.meta.dirname, '../sides/spawn.mjs'), `${PROGRAMS}`, 'uname', way);
  const { ours, floor, withExeca, theirs } = await timeInTurns(ROUNDS, {
    ours: () => sample.writ('run', 'programs.yaml'),
    floor: () => least('spawn'),
    withExeca: () => least('execa'),
    theirs() {
      const output = execFileSync(task, ['--silent'], { cwd: sample.dir, env: sample.env, encoding: 'utf8' });
      assert.equal(output.trim().split('\n').length, PROGRAMS);
    },
  });
  const common = { unit: 'ms', against: { name: 'go-task, which keeps no journal', value: theirs } };
  yield { ...common, name: `${PROGRAMS} programs in sequence, journaled`, value: ours, atMost: 2.5 };
  yield { ...common, name: 'the floor: a Node script that only syncs a file and starts each', value: floor };
  yield { ...common, name: 'the same script with execa', value: withExeca };
}
