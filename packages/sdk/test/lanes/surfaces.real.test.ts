import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SELECTORS } from '@writ/doctrine';
import { git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, step } from './project.ts';

/** For each of primary, lane, coord and repo_root: the surface that is judged. */
const TABLE = {
  'single-branch': ['primary', 'primary', 'primary', 'repo_root'],
  lanes: ['primary', 'lane', 'primary', 'repo_root'],
  coord: ['primary', 'primary', 'coord', 'repo_root'],
  'lanes-with-coord': ['primary', 'lane', 'coord', 'repo_root'],
};

const STATES = ['absent', 'materialized', 'deleted'];

/** Judges every selector before anything is written, after a write to each, and after the worktrees are deleted. */
function tour(topology) {
  const place = (selector) => ({ executionTarget: selector, ...(selector === 'lane' && { lane: 'a' }) });
  // Coord is judged first, since a verdict is itself a record that is written there.
  const order = ['coord', 'lane', 'primary', 'repo_root'];
  const gates = (state) =>
    order.map((selector) => ({ id: `${selector}_${state}`, gate: 'where', continueOnError: true, ...place(selector) }));
  const writes = order.map((selector) => ({ script: `touch by-${selector}`, ...place(selector) }));
  const deletion = { script: 'rm -rf "$HOME"/writ/worktrees/*/project/*/', executionTarget: 'repo_root' };
  const steps = [...gates('absent'), ...writes, ...gates('materialized'), deletion, ...gates('deleted')];
  return { topology, gates: { where: { script: 'pwd; ls' } }, steps };
}

test.each(Object.keys(TABLE))(
  'under %s, each selector judges the right tree or none, and names it',
  async (topology) => {
    const { dir, run } = await project();
    const reply = await run(tour(topology));
    const { id } = reply.data;
    const branches = { primary: `writ/${id}`, lane: `writ/lanes/${id}/a`, coord: `writ/coord/${id}` };

    for (const [selector, state] of SELECTORS.flatMap((each) => STATES.map((state) => [each, state]))) {
      const surface = TABLE[topology][SELECTORS.indexOf(selector)];
      const verdict = step(reply, `${selector}_${state}`).output;
      const isCheckout = surface === 'repo_root' || (surface === 'primary' && !topology.startsWith('lanes'));
      const holds = isCheckout || state === 'materialized' || (state === 'absent' && surface === 'primary');
      if (!holds) {
        const unjudged = { verdict: 'cannot_evaluate', reason: 'surface_cannot_hold', commit: null, tree: null };
        expect(verdict, `${selector}, ${state}`).toMatchObject({ ...unjudged, surface, log: '' });
        continue;
      }
      expect(verdict, `${selector}, ${state}`).toMatchObject({ verdict: 'pass', reason: null, surface });
      const [cwd, ...seen] = verdict.log.trim().split('\n');
      expect(isCheckout ? cwd : basename(cwd)).toBe(isCheckout ? dir : surface.replace('lane', 'lane-a'));
      expect(git(dir, 'ls-tree', '--name-only', verdict.tree).split('\n').sort()).toEqual(seen.sort());
      expect(seen.includes(`by-${selector}`)).toBe(state !== 'absent');
      expect(git(dir, 'rev-list', isCheckout ? 'HEAD' : branches[surface]).split('\n')).toContain(verdict.commit);
    }
  },
);

test("a run with lanes leaves the user's checkout, index, stash and branch alone, and says how to take the result", async () => {
  const { dir, run } = await project({ a: 'a', b: 'b' });
  writeFiles(dir, { a: 'stashed' });
  git(dir, 'stash');
  writeFiles(dir, { a: 'staged' });
  git(dir, 'add', 'a');
  writeFiles(dir, { a: 'edited', new: 'untracked' });
  const state = () => [
    readFileSync(join(dir, '.git/index'), 'hex'),
    ...['--no-optional-locks status -sb', 'stash list', 'rev-parse HEAD'].map((args) => git(dir, ...args.split(' '))),
    ...['a', 'b', 'new'].map((file) => readFileSync(join(dir, file), 'utf8')),
  ];
  const before = state();
  const reply = await run(`
steps:
  - {lane: one, provider: files, args: write b content=lane}
  - {lane: two, script: echo spare > c}
  - land: one
  - {provider: files, args: write d content=primary}
  - {id: status, provider: git, args: status}
outputs: {branch: "\${run.branch}"}`);

  const branch = `writ/${reply.data.id}`;
  expect(state()).toEqual(before);
  expect([reply.data.outputs.branch, step(reply, 'status').output.branch]).toEqual([branch, branch]);
  expect(reply.data.branches).toMatchObject([
    { surface: 'primary', branch, take: `git merge ${branch}` },
    { surface: 'lane', lane: 'two' },
  ]);
  git(dir, 'reset', '--hard');
  git(dir, ...reply.data.branches[0].take.split(' ').slice(1));
  expect(['b', 'd'].map((file) => readFileSync(join(dir, file), 'utf8'))).toEqual(['lane', 'primary']);
});

test('coord keeps verdicts and the status on a branch apart from the history of the project', async () => {
  const { dir, run, result } = await project();
  const reply = await run(`
topology: lanes-with-coord
gates: {ok: {run: "true"}}
steps: [{lane: a, script: touch a}, {id: merge, land: a, gates: [ok]}]`);
  const record = (file) => JSON.parse(git(dir, 'show', `writ/coord/${reply.data.id}:${file}`));
  expect(record('verdicts/merge.json')).toMatchObject([{ gate: 'ok', verdict: 'pass', surface: 'candidate' }]);
  expect(record('status.json')).toMatchObject({ run: reply.data.id, status: 'succeeded' });
  expect(result(reply)).toEqual(['README.md', 'a']);
});

test('where lanes collapse, their steps run one at a time and land only judges', async () => {
  const { dir, run } = await project();
  const reply = await run(`
topology: single-branch
gates: {ok: {run: test -f done}}
steps:
  - {for: [a, b, c], lane: "\${item}", script: "mkdir busy && sleep 0.05 && rmdir busy && echo >> done"}
  - {id: merge, land: a, gates: [ok]}
outputs: {branch: "\${run.branch}"}`);
  expect(reply.data.outputs.branch).toBe('main');
  expect(step(reply, 'merge').output.verdicts).toMatchObject([{ verdict: 'pass', surface: 'primary' }]);
  expect([git(dir, 'branch'), git(dir, 'status', '--porcelain')]).toEqual(['* main', '?? done']);
});

test('with repo, each remote has its own surfaces, a project needs no repository, and policy stays the caller’s', async () => {
  const remotes = [1, 2].map((n) => repository({ n: `${n}`, 'writ.yaml': 'policy: {programs: []}' }));
  const { run } = await project(scratch({ 'writ.yaml': 'policy: {programs: [cp, git]}' }));
  const reply = await run(`
steps:
  - for: ${JSON.stringify(remotes)}
    repo: \${item}
    steps:
      - {lane: up, run: cp n copy}
      - land: up
      - {provider: git, args: "push origin \${run.branch}"}`);
  expect(reply.error).toBeNull();
  expect(remotes.map((remote) => git(remote, 'show', `writ/${reply.data.id}:copy`))).toEqual(['1', '2']);
  expect(reply.data.branches.map(({ repo }) => repo).sort()).toEqual(remotes.toSorted());
});

test('one run can work on two refs of one remote, and policy can deny the fetch', async () => {
  const url = repository({ n: 'old' });
  git(url, 'branch', 'old');
  writeFiles(url, { n: 'new' });
  git(url, 'commit', '--all', '--message', 'New');
  const capability = `steps: [{id: all, for: [main, old], repo: {url: ${url}, ref: "\${item}"}, run: cat n}]`;
  const reply = await (await project()).run(capability);
  expect(step(reply, 'all').output.map(({ stdout }) => stdout)).toEqual(['new', 'old']);
  const strict = await project({ 'writ.yaml': 'policy: {rules: [{deny: git clone}]}' });
  expect((await strict.run(capability)).error.code).toBe('denied');
  expect(existsSync(join(strict.env.WRIT_HOME, 'worktrees'))).toBe(false);
});

test('a project in a subfolder works in that subfolder, and one with no commit is told so', async () => {
  const top = repository({ 'my app/writ.yaml': '{}', 'my app/test/a': 'a' });
  const capability = `
gates: {ok: {run: test -f made, requires: [test/a], protect: [test]}}
steps: [{lane: a, script: touch made}, {land: a, gates: [ok]}]`;
  const inside = await project(join(top, 'my app'));
  expect(inside.result(await inside.run(capability))).toContain('made');
  const unborn = scratch();
  git(unborn, 'init');
  expect((await (await project(unborn)).run(capability)).error.message).toContain('has none yet');
});
