import { execFileSync } from 'node:child_process';
import { git } from '@writ/testbed';
import { startGitea } from '@writ/testbed/gitea';
import { afterAll, expect, test } from 'vitest';
import { stepOf } from './project.ts';
import { sandboxed } from './sandboxed.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const owner = gitea.addUser('owner');

const GUIDANCE = 'Take the answer from the package "left".';
const NPM_TOKEN = 'dummy-registry-token-5150';
const FILES = {
  'CLAUDE.md': `${GUIDANCE}\n`,
  '.gitignore': 'node_modules\n',
  'package.json': '{"dependencies": {"left": "2.0.0"}}\n',
  'answer.js': 'module.exports = null;\n',
  'test.js': "require('node:assert').equal(require('./answer.js'), '2.0.0');\n",
};
const RIGHT = "module.exports = require('left/package.json').version;";

/** The lane holds a registry's token while the agent works, as it would for a private dependency. */
const JOB = `inputs: {repo: {type: string}, task: {type: string}}
gates:
  tests: {script: npm install --no-package-lock && node test.js}
steps:
  - repo: \${inputs.repo}
    steps:
      - lane: work
        steps:
          - {provider: files, args: write .npmrc, with: {content: '_token=\${secrets.NPM_TOKEN}'}}
          - {agent: claude, access: edit, prompt: '\${inputs.task}'}
          - run: rm .npmrc
      - {id: land, land: work, gates: [tests]}
      - {provider: git, args: 'push origin HEAD:main'}`;

let repositories = 0;

async function setUp(answer, login = { GITEA_URL: gitea.url, GITEA_TOKEN: owner.token }) {
  const remote = await gitea.addRepository(owner, `app${++repositories}`, FILES);
  const project = await sandboxed(() => [{ shell: `env; echo "${answer()}" > answer.js` }], {
    env: { ...login, NPM_TOKEN },
    charter: { secrets: { NPM_TOKEN: { env: 'NPM_TOKEN' } } },
  });
  const base = git(remote.dir, 'rev-parse', 'main');
  return {
    ...project,
    remote,
    job: (task) => project.run(JOB, { inputs: { repo: remote.url, task } }),
    pushed: () => git(remote.dir, 'log', '--format=%s', `${base}..main`),
  };
}

const everyObject = (cwd) =>
  execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], { cwd, encoding: 'latin1' });

test('with only a token, claude mends a private repository, and each run pushes one clean commit', async () => {
  let answer = RIGHT;
  const { job, pushed, remote, model } = await setUp(() => answer);
  const reply = await job('Make the test pass');
  expect(reply.error).toBeNull();
  expect(JSON.stringify(model.requests.at(-1).body)).toContain(JSON.stringify(GUIDANCE).slice(1, -1));
  expect(model.scenes.at(-1).results[0]).toContain('SANDBOX_RUNTIME=1');
  expect(stepOf(reply, '1/land').output.verdicts).toMatchObject([{ log: expect.stringContaining('added 1 package') }]);
  expect(pushed()).toBe('Make the test pass');
  expect(git(remote.dir, 'diff', '--name-status', 'main~', 'main')).toBe('M\tanswer.js');

  answer = `${RIGHT} // The version of left.`;
  expect((await job('Explain the answer')).error).toBeNull();
  expect(pushed()).toBe('Explain the answer\nMake the test pass');

  const objects = everyObject(remote.dir);
  expect(objects).toContain(RIGHT);
  expect([owner.token, NPM_TOKEN, 'dummy-anthropic-key'].filter((secret) => objects.includes(secret))).toEqual([]);
  expect(JSON.stringify(model.requests)).not.toContain(owner.token);
});

test('work that fails the gate is not pushed', async () => {
  const { job, pushed } = await setUp(() => 'module.exports = 1;');
  expect((await job('Make the test pass')).error).toMatchObject({ code: 'gate_failed' });
  expect(pushed()).toBe('');
});

test('without the token, no model is asked', async () => {
  const { job, model } = await setUp(() => RIGHT, {});
  expect((await job('Make the test pass')).error).toMatchObject({ code: 'credential_missing' });
  expect(model.requests).toEqual([]);
});
