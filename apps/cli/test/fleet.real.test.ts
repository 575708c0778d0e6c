import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { git, repository } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import { startGitea } from '@writ/testbed/gitea';
import { afterAll, expect, test } from 'vitest';
import { BUNDLE, project } from './writ.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const dev = gitea.addUser('dev');
const api = (method, path, body) => gitea.api(dev, method, path, body);

const FLEET = 'org=acme match=^svc- branch=owners';
const CHANGE = `change-fleet ${FLEET} title="Name the owners" script='echo "* @acme/platform" >> CODEOWNERS'`;
const TRIAL = `writ plan ${CHANGE} --trial`;
const WAVE = `writ run ${CHANGE} limit=2`;
const REST = `writ run ${CHANGE}`;
const STATUS = `writ run fleet-status ${FLEET} --table markdown`;
const MERGE = `writ run merge-fleet ${FLEET}`;
const NAMES = Array.from({ length: 20 }, (_, index) => `svc-${String(index).padStart(2, '0')}`);

const at = (index) => `/repos/acme/${NAMES[index]}`;
const inEach = (read) => Promise.all(NAMES.map((_, index) => read(index)));
const pulls = () => inEach((index) => api('GET', `${at(index)}/pulls?state=all`));
const heads = async () => (await pulls()).map(([pull]) => pull.head.sha);
const addFile = (index, path, text, branch = 'main') =>
  api('POST', `${at(index)}/contents/${path}`, { branch, content: btoa(text) });

test('a campaign converges over 20 private repositories', { timeout: 600_000 }, async () => {
  await api('POST', '/orgs', { username: 'acme' });
  for (const name of [...NAMES, 'website'])
    await api('POST', '/orgs/acme/repos', { name, private: true, auto_init: true, readme: 'Default' });
  const here = project(repository(), { GITEA_URL: gitea.url, GITEA_TOKEN: dev.token });
  git(here.dir, 'remote', 'add', 'origin', `${gitea.url}/acme/website.git`);

  /** The shell becomes the command, so that a kill reaches it. */
  function start(line) {
    const script = `writ() { exec '${process.execPath}' '${BUNDLE}' "$@"; }; ${line}`;
    const child = spawn('sh', ['-c', script], { cwd: here.dir, env: here.env, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
    return { child, output, ended: once(child, 'close') };
  }
  async function sh(line) {
    const { output, ended } = start(line);
    expect(await ended, output.stderr).toEqual([0, null]);
    return output.stdout;
  }
  const states = async (line) => JSON.parse(await sh(line)).repositories.map(({ state, error }) => error ?? state);
  const writesOfLastRun = async () =>
    (await here.json('show', 'last')).data.steps.filter(({ action }) => action && action.effect !== 'read');

  const trial = await sh(TRIAL);
  expect(trial.match(/^\+\* @acme\/platform$/gm)).toHaveLength(20);
  expect((await inEach((index) => api('GET', `${at(index)}/branches`))).flat()).toHaveLength(20);
  expect((await pulls()).flat()).toEqual([]);

  expect(await states(WAVE)).toEqual([...Array(2).fill('opened'), ...Array(18).fill('held')]);

  const rest = start(REST);
  await expect.poll(() => rest.output.stderr, { timeout: 120_000, interval: 20 }).toContain('✓ forge pr create');
  rest.child.kill('SIGKILL');
  expect(await rest.ended).toEqual([null, 'SIGKILL']);
  expect(await states('writ resume last')).toEqual([...Array(2).fill('unchanged'), ...Array(18).fill('opened')]);
  expect((await pulls()).map((each) => each.length)).toEqual(Array(20).fill(1));
  const files = await inEach((index) => api('GET', `${at(index)}/contents/CODEOWNERS?ref=owners`));
  expect(files.map(({ content }) => atob(content))).toEqual(Array(20).fill('* @acme/platform\n'));

  const before = await heads();
  for (const index of [0, 1, 2, 3, 4])
    await api('POST', `${at(index)}/statuses/${before[index]}`, { context: 'ci', state: 'success' });
  expect(await states(MERGE)).toEqual([...Array(5).fill('merged'), ...Array(15).fill('unchecked')]);
  for (const index of [5, 6]) await addFile(index, 'CODEOWNERS', 'docs @acme/writers\n');
  await api('PATCH', `${at(7)}/pulls/1`, { state: 'closed' });
  const { commit } = await addFile(8, 'NOTES', 'By hand.\n', 'owners');
  await expect.poll(async () => (await api('GET', `${at(8)}/pulls/1/commits`)).length, { timeout: 30_000 }).toBe(2);

  const standing = (refreshed) => [
    ...Array(5).fill('merged'),
    ...[refreshed, refreshed, 'closed', 'edited'],
    ...Array(11).fill('unchanged'),
  ];
  expect(await states(REST)).toEqual(standing('refreshed'));
  const moved = (await heads()).flatMap((sha, index) => (sha === before[index] ? [] : index));
  expect(moved).toEqual([5, 6, 8]);
  expect((await heads())[8]).toBe(commit.sha);
  const refreshed = await api('GET', `${at(5)}/contents/CODEOWNERS?ref=owners`);
  expect(atob(refreshed.content)).toBe('docs @acme/writers\n* @acme/platform\n');
  expect((await writesOfLastRun()).filter(({ operation }) => operation === 'git propose')).toHaveLength(2);

  expect(await states(REST)).toEqual(standing('unchanged'));
  expect(await writesOfLastRun()).toEqual([]);
  expect(await sh(STATUS)).toContain(`| \`acme/svc-07\` | \`closed\` | <${gitea.url}/acme/svc-07/pulls/1> |`);

  const idle = 'writ run change-fleet repos=acme/svc-09,acme/gone branch=owners title=None script=true --table csv';
  expect(await sh(idle)).toMatch(/^repo,state,pr,error\nacme\/gone,failed,,.+\nacme\/svc-09,withdrawn,http.*,\n$/);
  expect(await api('GET', `${at(9)}/pulls/1`)).toMatchObject({ state: 'closed', merged: false });
});

test('an agent is asked again only when the inputs change, and the pull request follows them', async () => {
  await api('POST', '/user/repos', { name: 'notes', private: true, auto_init: true, readme: 'Default' });
  const { bin, turns } = await scriptedAgents(() => [{ write: { NOTES: 'By an agent.\n' } }]);
  const charter = { sandbox: 'off', agents: { claude: { command: [`${bin}/claude`] } } };
  const { json } = project({ 'writ.yaml': JSON.stringify(charter) }, { GITEA_URL: gitea.url, GITEA_TOKEN: dev.token });
  async function change(title) {
    const inputs = [`repos=${gitea.url}/dev/notes`, 'branch=notes', `title=${title}`, 'prompt=Write notes.'];
    const { data, error } = await json('run', 'change-fleet', ...inputs, 'agent=claude');
    expect(error).toBeNull();
    return data.outputs.repositories.map(({ state, error }) => [error ?? state, turns.length])[0];
  }
  expect(await change('Notes')).toEqual(['opened', 1]);
  expect(await change('Notes')).toEqual(['unchanged', 1]);
  expect(await change('Add notes')).toEqual(['refreshed', 2]);
  expect(await api('GET', '/repos/dev/notes/pulls')).toMatchObject([{ title: 'Add notes' }]);
  expect(atob((await api('GET', '/repos/dev/notes/contents/NOTES?ref=notes')).content)).toBe('By an agent.\n');
});
