import { execFileSync } from 'node:child_process';
import { loopback, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './project.ts';

/** With an adapter's program replaced, so that no installed agent is started. */
const CHARTER = 'sandbox: off\nagents: {claude: {command: [no-claude]}, codex: {command: [no-codex]}}\n';

async function check(files = {}, origin = undefined) {
  const dir = repository({ 'writ.yaml': CHARTER, ...files });
  if (origin) execFileSync('git', ['remote', 'add', 'origin', origin], { cwd: dir });
  const reply = await project(dir).writ.checkConfig();
  const rows = (wanted) =>
    reply.data.checks.filter(({ kind }) => kind === wanted).map((row) => `${row.status} ${row.name}: ${row.detail}`);
  return { ...reply, rows };
}

test('an origin is tried, and its absence is no fault', async () => {
  const origin = scratch();
  execFileSync('git', ['init', '--quiet', '--bare', origin]);
  expect((await check({}, origin)).rows('login')).toEqual([`ok git: can fetch from and push to ${origin}`]);
  expect((await check()).rows('login')).toEqual([]);
});

test('an origin that wants a login is a warning with a remedy', async () => {
  const forge = await loopback(() => ({ status: 401, headers: { 'www-authenticate': 'Basic realm="git"' }, body: {} }));
  const { ok, rows } = await check({}, `${forge.url}/acme/app.git`);
  expect(ok).toBe(true);
  expect(rows('login')).toEqual([expect.stringMatching(/^warning git: .*127\.0\.0\.1.*credential/s)]);
});

test('an origin that is gone comes with the command that corrects it', async () => {
  const { rows } = await check({}, `${scratch()}/gone`);
  expect(rows('login')).toEqual([expect.stringMatching(/^warning git: .*git remote set-url origin URL$/)]);
});

test('a declared agent that is not installed comes with the command that installs it', async () => {
  expect((await check()).rows('agent')).toEqual([
    expect.stringMatching(/^warning claude: .*npm install --global @anthropic-ai\/claude-code/),
    expect.stringMatching(/^warning codex: .*npm install --global @openai\/codex/),
  ]);
});

test('a broken capability is a warning', async () => {
  const { ok, rows } = await check({ 'capabilities/bad.yaml': 'stepz: []' });
  expect(ok).toBe(true);
  expect(rows('capability')).toEqual([expect.stringMatching(/^warning bad: .*writ validate bad$/)]);
});

test('a broken skill fails the check and the step that uses it, with its own error', async () => {
  const files = { 'skills/bad/SKILL.md': '---\nname: [a]\n---\nSteps' };
  const { error } = await check(files);
  expect(error.position.file).toContain('skills/bad/SKILL.md');
  const problems = await project(files).problems('steps: [{agent: host, access: read, prompt: Go, skills: [bad]}]');
  expect(problems).toEqual([error.message]);
});
