import { spawnSync } from 'node:child_process';
import { addRemote, git, loopback, repository } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const RULES = `
  rules:
    - {deny: git push, resource: '*/main', if: effect == 'destroy'}
    - {deny: [github pr merge, github repo delete]}`;

/** The remote's `main` has a commit that the clone's lacks, so only a forced push moves it. */
function diverged(charter, options) {
  const scripts = { ship: 'git push -f origin main', preall: 'npm run ship', all: 'echo done' };
  const dir = repository({ 'writ.yaml': charter, 'package.json': JSON.stringify({ scripts }) });
  const remote = addRemote(dir);
  git(dir, 'commit', '--allow-empty', '-m', 'Theirs');
  git(dir, 'push', 'origin', 'main');
  git(dir, 'commit', '--allow-empty', '--amend', '-m', 'Ours');
  git(dir, 'config', 'alias.shove', 'push --force');
  git(dir, 'config', 'alias.bang', '!git push --force');
  return { remote, theirs: git(remote, 'rev-parse', 'main'), ...project(dir, options) };
}

test.each(['', 'edition: 2\n'])('a denied action is denied however a step spells it, with %j', async (edition) => {
  const server = await loopback(() => ({ status: 204, body: '' }));
  const env = { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' };
  const { run, remote, theirs } = diverged(`${edition}policy:${RULES}`, { env });
  const steps = [
    { run: 'env A=1 git push -f origin main' },
    { run: 'timeout 60 git push origin +HEAD:main' },
    { run: 'xargs git push origin', stdin: ':main' },
    { run: ['sh', '-c', 'git push --force'] },
    { script: 'cd . && git push $HOW origin HEAD', env: { HOW: '-f' } },
    { script: 'ship() { git push "$@"; }\nship -f origin main' },
    { script: 'bash <<END\ngit push -f origin main\nEND' },
    { script: 'git push --mirror origin' },
    { run: 'npm run ship' },
    { run: 'npm run all' },
    { run: 'git shove origin main' },
    { run: 'git bang origin main' },
    { script: 'echo "$(gh pr merge 7 --repo a/b)"' },
    { run: `curl -sS -X DELETE ${server.url}/repos/a/b` },
    { script: `curl -XPUT "$API/repos/a/b/pulls/7/merge"`, env: { API: server.url } },
    { run: `wget --method=DELETE ${server.url}/repos/a/b` },
  ];
  for (const step of steps) {
    const { error } = await run(JSON.stringify({ steps: [step] }), {}, { yes: true });
    expect(error, JSON.stringify(step)).toMatchObject({
      code: 'denied',
      message: expect.stringContaining('by the rule'),
    });
  }
  expect([git(remote, 'rev-parse', 'main'), server.requests]).toEqual([theirs, []]);
});

test.each([
  ['remote.origin.push', '+refs/heads/main:refs/heads/main'],
  ['remote.origin.mirror', 'true'],
])('a plain push is a forced one under %s', async (key, value) => {
  const { dir, run, remote, theirs } = diverged(`policy:${RULES}`);
  git(dir, 'config', key, value);
  for (const step of ['run: git push origin', 'script: git push'])
    expect((await run(`steps: [{${step}}]`, {}, { yes: true })).error?.code, step).toBe('denied');
  expect(git(remote, 'rev-parse', 'main')).toBe(theirs);
});

test('a rule against forcing main stops update-ref, and leaves another branch alone', async () => {
  const { dir, run, writ, remote } = diverged(`policy:${RULES}`);
  const words = 'github git update-ref acme/web ref=heads/main sha=abc force=true'.split(' ');
  expect((await writ.checkPolicy({ words })).error).toMatchObject({ code: 'denied' });
  git(dir, 'switch', '-c', 'topic');
  git(dir, 'push', '-u', 'origin', 'topic');
  git(dir, 'commit', '--allow-empty', '--amend', '-m', 'Again');
  expect((await run('steps: [{run: git push --force-with-lease}]', {}, { yes: true })).error).toBeNull();
  expect(git(remote, 'rev-parse', 'topic')).toBe(git(dir, 'rev-parse', 'HEAD'));
});

test('a command that is only mentioned is no action', async () => {
  const { run } = diverged(`policy:${RULES}`);
  const script = `git -c user.name=A -c user.email=a@example.com commit --allow-empty -m 'Never git push -f origin main'
    grep -c "gh pr merge 7" package.json
    cat <<'END'\n$(gh repo delete a/b)\nEND`;
  expect((await run(JSON.stringify({ steps: [{ script }] }))).error).toBeNull();
});

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const around = fc.constantFrom(
  (line) => line,
  (line) => `env X=1 timeout 60 sh -c ${quote(line)}`,
  (line) => `f() { ${line}; }; false || f`,
  (line) => `: "$(${line})"`,
  (line) => `echo ${quote(line)} | bash`,
  (line) => `for each in 1; do eval ${quote(line)}; done`,
  (line) => `cd .git/.. && { ${line}; }`,
);
const push = fc
  .tuple(
    fc.constantFrom('git push', 'git push', 'git push', 'git shove', 'git bang', 'echo origin | xargs git push --repo'),
    fc.constantFrom(
      '',
      '',
      '',
      '-f',
      '-uf',
      '$F',
      '$(echo -f)',
      '$(cat .git/flag)',
      '--force-with-lease',
      '-{q,f}',
      '-n',
    ),
    fc.constantFrom(
      '',
      'origin',
      'origin main',
      'origin +main',
      'origin "$R"',
      'origin HEAD:new',
      'origin "$(cat .git/ref)"',
    ),
  )
  .map((words) => `F=--force R=+HEAD:main; ${words.join(' ')}`);

test('no generated line that makes real git force a push is classed below destroy', { timeout: 600_000 }, async () => {
  const { dir, env, writ, remote, theirs } = diverged('edition: 2');
  const bash = (line) =>
    spawnSync('bash', ['--norc', '-c', line], { cwd: dir, env: { ...env, GIT_ALLOW_PROTOCOL: 'file' } });
  bash('echo -f > .git/flag; echo +main > .git/ref');
  const seen = { forced: 0, milder: 0 };
  const property = fc.asyncProperty(push, around, around, async (line, inner, outer) => {
    const script = outer(inner(line));
    const { data } = await writ.checkPolicy({ words: [script] });
    const destroys = data.actions.some(({ effect }) => effect === 'destroy');
    if (destroys && seen.forced >= 5) return;
    bash(script);
    if (!destroys) seen.milder++;
    if (git(remote, 'rev-parse', 'main') === theirs) return;
    expect(destroys, script).toBe(true);
    seen.forced++;
    git(dir, 'push', '--force', 'origin', `${theirs}:main`);
  });
  await fc.assert(property, {
    seed: Number(process.env.WRIT_FUZZ_SEED ?? 16),
    numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 40),
  });
  expect(Math.min(seen.forced, seen.milder)).toBeGreaterThan(1);
});

test.each([
  [1, 'git push origin HEAD:new; exit 1', 'waiting'],
  [1, 'mkdir no/such && git push origin HEAD:new', 'failed'],
  [2, 'mkdir no/such && git push origin HEAD:new', 'waiting'],
])('under edition %i, trying %j again leaves the run %s', async (edition, script, status) => {
  const { run, writ } = diverged(`edition: ${edition}`);
  const { data } = await run(JSON.stringify({ steps: [{ script }] }));
  expect((await writ.resume({ run: data.id })).data.status).toBe(status);
});
