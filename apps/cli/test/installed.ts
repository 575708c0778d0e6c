// What a user does with an installed `writ`, given by its path.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnv, git, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished } from 'vitest';

export const CAPABILITY = 'steps: [{id: echo, run: echo installed}]\noutputs: {said: "${steps.echo.output.stdout}"}';
const OUTPUTS = { said: 'installed\n' };

export const project = () => scratch({ 'writ.yaml': '{}', 'capabilities/say.yaml': CAPABILITY });
const run = (writ, place, ...args) => execFileSync(writ, args, { ...place, encoding: 'utf8', stdio: 'pipe' });

/** Starts a command that stays, and gives what it has printed once that holds `ready`. */
async function start(writ, place, args, ready) {
  const child = spawn(writ, args, place);
  onTestFinished(() => void child.kill('SIGKILL'));
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      printed += text;
    });
  }
  await expect.poll(() => child.exitCode !== null || printed.includes(ready), { timeout: 120_000 }).toBe(true);
  expect(printed).toContain(ready);
  return printed;
}

export function expectCapabilityToRun(writ) {
  const place = { cwd: project(), env: cleanEnv() };
  expect(JSON.parse(run(writ, place, 'run', 'say'))).toEqual(OUTPUTS);
  expect(JSON.parse(run(writ, place, 'audit', 'verify', '--json')).ok).toBe(true);
}

/** Calls the hook as Claude Code would, by the line in its settings. */
export function expectGuardToWork(writ) {
  const place = { cwd: repository({ 'a.txt': 'committed' }), env: cleanEnv() };
  const [{ file, runs }] = JSON.parse(run(writ, place, 'guard', 'install', 'claude', '--json')).data.hooks;
  expect(runs).toBe(true);
  const hook = JSON.parse(readFileSync(file, 'utf8')).hooks.PreToolUse[0].hooks[0].command;
  const answer = (command) => {
    const input = JSON.stringify({ cwd: place.cwd, tool_name: 'Bash', tool_input: { command } });
    return run('sh', { ...place, input }, '-c', hook);
  };
  expect(answer('ls')).toBe('');
  expect(JSON.parse(answer('rm -rf .git')).hookSpecificOutput.permissionDecision).toBe('deny');

  writeFiles(place.cwd, { 'a.txt': 'uncommitted' });
  answer('git reset --hard');
  git(place.cwd, 'reset', '--hard');
  const { entries } = JSON.parse(run(writ, place, 'guard', 'log', '--json')).data;
  run(writ, place, 'undo', entries.find((entry) => JSON.stringify(entry).includes('git reset')).id);
  expect(readFileSync(join(place.cwd, 'a.txt'), 'utf8')).toBe('uncommitted');
}

export async function expectServerToWork(writ) {
  const printed = await start(writ, { cwd: project(), env: cleanEnv() }, ['serve', '--port', '0'], 'token create');
  const [, url, token] = /Sign in: (http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(printed);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');

  const client = { cwd: scratch(), env: cleanEnv({ WRIT_SERVER: url, WRIT_TOKEN: token }) };
  expect(JSON.parse(run(writ, client, 'run', 'say'))).toEqual(OUTPUTS);
}

const inCluster = ({ postgres, temporal }, cwd = project()) => ({
  cwd,
  env: cleanEnv({ WRIT_DATABASE_URL: postgres.newDatabase(), TEMPORAL_ADDRESS: temporal.address }),
});

export async function expectWorkerToWork(writ, cluster, cwd = project()) {
  const place = inCluster(cluster, cwd);
  await start(writ, place, ['worker'], 'working, with');
  expect(JSON.parse(run(writ, place, 'run', 'say'))).toEqual(OUTPUTS);
  expect(cluster.postgres.sql(place.env.WRIT_DATABASE_URL, 'SELECT status FROM writ.runs')).toBe('succeeded\n');
}

export function expectWorkerToAskForItsPackage(writ, cluster) {
  const { stderr } = spawnSync(writ, ['worker'], { ...inCluster(cluster), encoding: 'utf8', timeout: 60_000 });
  expect(stderr).toContain('Install @writ/cluster beside Writ');
}
