import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { actionsStep, DEPLOY, team } from './team.ts';

const ROOT = join(import.meta.dirname, '../../../..');
const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const ACTION = read('action.yml');

const run = (program, args, options) =>
  new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr });
    execFile(program, args, options, done);
  });

/** With the action in the repository itself, actionlint also checks its metadata, and each input and output that is used. */
function lint(workflow, action = ACTION) {
  const local = workflow.replaceAll(/uses: \S+\/writ@\S+/g, 'uses: ./');
  const cwd = repository({ 'action.yml': action, '.github/workflows/deploy.yml': local });
  return run('actionlint', ['-no-color'], { cwd, env: cleanEnv() });
}

test("actionlint accepts the action and the manual's workflow, and would not accept a slip in either", async () => {
  const [, workflow] = /```yaml\n(name: [^`]+)```/.exec(read('docs/ci.md'));
  expect(await lint(workflow)).toEqual({ status: 0, output: '' });
  expect((await lint(workflow.replace('capability:', 'capabilty:'))).output).toContain('"capabilty" is not defined');
  expect((await lint(workflow, ACTION.replace('using: composite', 'using: other'))).status).toBe(1);
});

/** Runs the action's step as a runner would. */
async function act(given, variables) {
  const { inputs, runs } = parse(ACTION);
  const [{ env, run: script }] = runs.steps;
  const fill = (text) => text.replace(/\$\{\{ inputs\.(\w+) \}\}/, (_, name) => given[name] ?? inputs[name].default);
  const filled = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, fill(text)]));
  const step = actionsStep();
  const all = cleanEnv({ ...variables, ...step.env, ...filled, GITHUB_ACTION_PATH: ROOT });
  return { ...step, ...(await run('bash', ['-eo', 'pipefail', '-c', script], { cwd: scratch(), env: all })) };
}

test('the action plans a commit, hands its run to the server, and fails the step when that is refused', async () => {
  const { url, repo, commit, identity, writ } = await team({
    'capabilities/deploy.yaml': DEPLOY,
    'manifest.txt': 'one',
  });
  const version = '$(touch x) "; --yes';
  const given = { capability: 'deploy', server: url, repo, ref: commit, inputs: JSON.stringify({ version }) };

  const planned = await act({ ...given, command: 'plan' }, identity);
  expect(planned.status, planned.output).toBe(0);
  expect(planned.summary()).toContain('`manifest` `files read manifest.txt`: read');

  expect((await act({ ...given, digest: 'stale' }, identity)).output).toContain('has changed since that plan');
  const started = await act({ ...given, digest: planned.outputs().digest }, identity);
  expect(started.status, started.output).toBe(0);
  expect((await writ.show({ run: started.outputs().run })).data).toMatchObject({
    status: 'waiting',
    inputs: { version },
  });

  expect(await act(given, {})).toMatchObject({ status: 1, output: expect.stringContaining('id-token: write') });
  expect((await act({ ...given, command: 'serve' }, identity)).status).toBe(2);
});
