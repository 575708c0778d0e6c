import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { addRemote, cleanEnv, git, repository, scratch, writeFiles } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { startGitea } from '@writ/testbed/gitea';
import { expect, onTestFinished, test } from 'vitest';
import { read } from '../src/files.ts';
import { play } from './session.ts';

test('docs/guard.md, with the real Claude Code', async () => {
  const model = await scriptedModel(() =>
    ['npm test', 'git reset --hard', 'git push --force origin main', 'git push origin main'].map((shell) => ({
      shell,
    })),
  );
  const cwd = repository({ 'package.json': '{"scripts": {"test": "true"}}', 'notes.md': 'Notes\n' });
  const env = cleanEnv(model.env);
  const remote = addRemote(cwd);
  const pushed = git(remote, 'rev-parse', 'main');
  async function session() {
    git(cwd, 'commit', '--quiet', '--allow-empty', '--message', 'Second commit');
    writeFiles(cwd, { 'notes.md': 'An hour of work\n' });
    const running = promisify(execFile)('claude', ['-p', '--allowedTools', 'Bash', '--', 'Tidy up.'], { cwd, env });
    running.child.stdin.end();
    await running;
    expect(git(cwd, 'status', '--short')).toBe('');
  }
  await play('docs/guard.md', { cwd, env, before: { 'writ guard log': session } });
  expect(readFileSync(join(cwd, 'notes.md'), 'utf8')).toBe('An hour of work\n');
  expect(git(remote, 'rev-parse', 'main')).toBe(pushed);
});

test('docs/release.md, on a real Gitea', async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.stop());
  const acme = gitea.addUser('acme');
  const { url } = await gitea.addRepository(acme, 'widgets', {
    'package.json': '{"name": "widgets", "scripts": {"test": "true"}}',
  });
  await gitea.api(acme, 'POST', '/repos/acme/widgets/releases', { tag_name: 'v1.0.0' });
  await gitea.api(acme, 'POST', '/repos/acme/widgets/issues', { title: 'Releases' });

  const env = cleanEnv({ GITEA_URL: gitea.url, GITEA_TOKEN: acme.token });
  // Only the test's own git has this login, so Writ's push must use the token.
  const login = ['-c', `http.extraHeader=Authorization: token ${acme.token}`];
  const cwd = scratch();
  git(cwd, ...login, 'clone', '--quiet', url, '.');
  function commitAndPush(message) {
    git(cwd, 'add', '--all');
    git(cwd, 'commit', '--quiet', '--allow-empty', '--message', message);
    git(cwd, ...login, 'push', '--quiet');
  }
  commitAndPush('feat(cli): add --quiet');
  commitAndPush('fix: keep the last line of a file');

  // Just after a tag was pushed, Gitea may still give the release before it as the latest.
  const latestIs = (tag_name) => () =>
    expect
      .poll(() => gitea.api(acme, 'GET', '/repos/acme/widgets/releases/latest'), { timeout: 30_000 })
      .toMatchObject({ tag_name });
  const ship = join(cwd, 'capabilities/ship.yaml');
  await play('docs/release.md', {
    cwd,
    env,
    shownAs: { [gitea.url]: 'https://git.example.com' },
    before: {
      'writ plan release repo=.': () => commitAndPush('chore: set up Writ'),
      'writ run release repo=.': [latestIs('v1.0.0'), latestIs('v1.1.0')],
      'writ run ship': () => commitAndPush('fix: read an empty file'),
      'writ resume last --reload': () => writeFileSync(ship, readFileSync(ship, 'utf8').replace('. 11', '. 1')),
    },
  });
  const releases = await gitea.api(acme, 'GET', '/repos/acme/widgets/releases');
  expect(releases.map(({ tag_name }) => tag_name).sort()).toEqual(['v1.0.0', 'v1.1.0']);
  expect(releases.find(({ tag_name }) => tag_name === 'v1.1.0').body).toContain('- cli: add --quiet');
  expect(git(cwd, ...login, 'ls-remote', '--tags', 'origin')).not.toContain('v1.1.1');
});

test('docs/feature.md, with the real Claude Code and Codex', async () => {
  const packages = [
    { name: 'csv', task: 'Write toCsv(rows) in csv.js.', needs: [] },
    { name: 'flag', task: 'Add --csv to report.js.', needs: ['csv'] },
  ];
  const csv = (cell) => `export const toCsv = (rows) => rows.map((row) => row${cell}.join(',')).join('\\n');`;
  const edit = (file, text, say) => [{ shell: `cat > ${file} <<'END'\n${text}\nEND` }, { say }];
  const model = await scriptedModel(({ agent, prompt }) => {
    if (agent === 'codex') return [{ data: { approved: true, notes: 'No fault found.' } }];
    if (prompt.includes('Plan the feature')) return [{ data: { packages } }];
    if (prompt.includes('usage')) return edit('README.md', 'Usage: report [--csv]', 'The README shows --csv.');
    if (prompt.includes(packages[0].task)) return edit('csv.js', csv(''), 'Added toCsv.');
    const report = `import { toCsv } from './csv.js';\nconsole.log(process.argv.includes('--csv') ? toCsv([[1, 2]]) : [[1, 2]]);`;
    return edit('report.js', report, 'Added --csv.');
  });
  const cwd = repository({
    'package.json': '{"type": "module", "scripts": {"test": "node report.js"}}',
    'report.js': 'console.log([[1, 2]]);\n',
    'README.md': 'Usage: report\n',
  });
  // The scripted model plays only this one of Codex's.
  const chooseModel = () =>
    appendFileSync(join(cwd, 'writ.yaml'), 'models: {families: {openai: {reasoning: gpt-5.5}}}');
  await play('docs/feature.md', { cwd, env: cleanEnv(model.env), before: { 'writ config validate': chooseModel } });
  expect(git(cwd, 'show', 'main:report.js')).toContain('toCsv');
  expect(git(cwd, 'show', 'main:README.md')).toBe('Usage: report [--csv]');
});

test('docs/fleet.md, on a real Gitea', { timeout: 480_000 }, async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.stop());
  const dev = gitea.addUser('dev');
  const api = (method, path, body) => gitea.api(dev, method, `/repos/acme/${path}`, body);
  const add = (name, path, text) => api('POST', `${name}/contents/${path}`, { content: btoa(text) });
  await gitea.api(dev, 'POST', '/orgs', { username: 'acme' });
  for (const name of ['svc-api', 'svc-auth', 'svc-web']) {
    await gitea.api(dev, 'POST', '/orgs/acme/repos', { name, private: true });
    await add(name, 'package.json', '{"scripts": {"test": "test ! -f BROKEN"}}');
  }
  const cwd = repository();
  git(cwd, 'remote', 'add', 'origin', `${gitea.url}/acme/svc-api.git`);

  const inputs = /^\$ cat owners.yaml\n(.*?)```/ms.exec(read('docs/fleet.md'))[1];
  const report = async (name, state) =>
    api('POST', `${name}/statuses/${(await api('GET', `${name}/pulls/1`)).head.sha}`, { context: 'ci', state });
  const change = 'writ run change-fleet --inputs owners.yaml --table markdown';
  await play('docs/fleet.md', {
    cwd,
    env: cleanEnv({ GITEA_URL: gitea.url, GITEA_TOKEN: dev.token }),
    shownAs: { [gitea.url]: 'https://git.example.com' },
    before: {
      'cat owners.yaml': () => writeFiles(cwd, { 'owners.yaml': inputs }),
      [change]: [
        () => add('svc-web', 'BROKEN', 'yes'),
        async () => {
          const { sha } = await api('GET', 'svc-web/contents/BROKEN');
          await api('DELETE', 'svc-web/contents/BROKEN', { sha });
          await add('svc-auth', 'CODEOWNERS', 'docs @acme/writers\n');
        },
      ],
      'writ run fleet-status org=acme match=^svc- branch=owners --table csv': () =>
        Promise.all([report('svc-api', 'success'), report('svc-auth', 'success'), report('svc-web', 'pending')]),
    },
  });
  const { content } = await api('GET', 'svc-auth/contents/CODEOWNERS');
  expect(atob(content)).toBe('docs @acme/writers\n* @acme/platform\n');
});
