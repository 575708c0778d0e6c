import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { world as emulated, repo } from '../../../provider-github/test/support/world.ts';
import { last } from '../durability/site.ts';
import { checkout, commit, op, subjects, write } from './world.ts';

const SEED = Number(process.env.WRIT_FUZZ_SEED ?? 18);
const RUNS = Number(process.env.WRIT_FUZZ_RUNS ?? 4);

const PATHS = ['a.txt', 'docs/b.md', 'new/deep/c.txt'];
/** Each makes the steps for one place in a plan. `n` is that place. */
const WRITES = {
  write: (n, path) => [write(path, `text ${n}\n`)],
  append: (n, path) => [op('files', 'append', { path, content: `line ${n}\n` })],
  delete: (_, path) => [op('files', 'delete', { path })],
  copy: (_, to) => [op('files', 'copy', { from: 'data.json', to })],
  move: (n, to) => [write(`tmp/${n}`, `moved ${n}`), op('files', 'move', { from: `tmp/${n}`, to })],
  edit: (n) => [op('files', 'json set', { path: 'data.json', key: 'n', value: n + 1 })],
  commit: (n) => commit(`Commit ${n}`),
  tag: (n) => [op('git', `tag v${n}`), op('git', `push origin v${n}`)],
  branch: (n) => [op('git', `switch b${n} create=true`), op('git', `push origin b${n}`)],
  issue: (n) => [op('github', 'issue create', { repo, title: `Issue ${n}` })],
  label: (n) => [op('github', 'label ensure', { repo, name: 'shared', color: `${n % 10}`.repeat(6) })],
  release: (n) => [op('github', 'release create', { repo, tag: `r${n}` })],
};
const writes = fc.array(fc.tuple(fc.constantFrom(...Object.keys(WRITES)), fc.constantFrom(...PATHS)), {
  minLength: 6,
  maxLength: 10,
});
const plans = fc.sample(fc.noBias(writes), { seed: SEED, numRuns: RUNS });

test.each(plans.map((plan, index) => [plan.map(([name]) => name).join(', '), index % 2 === 1, plan]))(
  'undoing %s (somebody in between: %s)',
  async (_, isDisturbed, plan) => {
    const github = await emulated();
    const world = checkout({}, { GITHUB_API_URL: github.url, GH_TOKEN: 'dev-token' });
    const objects = () =>
      Promise.all(['issue', 'label', 'release'].map((kind) => github.run(`${kind} list`, { repo })));
    const before = { files: world.files(), refs: world.refs(), objects: await objects() };
    const steps = plan.flatMap(([name, path], n) => WRITES[name](n, path));
    const theirs = [
      write('theirs.txt', 'ours\n'),
      op('github', 'label ensure', { repo, name: 'theirs', color: 'aaaaaa' }),
    ];
    expect((await world.run([...steps, ...theirs], {}, { yes: true })).error).toBeNull();
    if (isDisturbed) {
      appendFileSync(join(world.dir, 'theirs.txt'), 'theirs\n');
      await github.other.run('label ensure', { repo, name: 'theirs', color: 'bbbbbb' });
    }

    const { data, ok } = await world.writ.undo(last);
    expect(subjects(data.left)).toEqual(isDisturbed ? [expect.stringContaining('theirs'), 'theirs.txt'] : []);
    expect(ok).toBe(!isDisturbed);
    if (isDisturbed) {
      const label = expect.objectContaining({ name: 'theirs', color: 'bbbbbb' });
      before.objects[1] = [...before.objects[1], label];
      before.files['theirs.txt'] = expect.stringContaining('ours\ntheirs\n');
      before.refs[1] = '?? theirs.txt';
    }
    expect({ files: world.files(), refs: world.refs(), objects: await objects() }).toEqual(before);
  },
);
