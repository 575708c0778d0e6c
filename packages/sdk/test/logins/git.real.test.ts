import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { startGitea } from '@writ/testbed/gitea';
import { afterAll, expect, test } from 'vitest';
import { project } from '../project.ts';
import { overTls } from './tls.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const ada = gitea.addUser('ada');
const { token } = ada;
const readOnly = gitea.addToken('ada', 'read:repository');
const host = new URL(gitea.url).host;
const GITEA = { GITEA_URL: gitea.url, GITEA_TOKEN: token };

const PUSH = "steps: [{run: touch first}, {provider: git, args: 'push origin HEAD:topic'}]";
let repositories = 0;

/** A project whose `origin` is a new repository on the forge. `config` joins the user's git configuration. */
async function setUp(env = {}, { config = '', files = undefined, isPrivate = true, via = gitea.url } = {}) {
  const added = await gitea.addRepository(ada, `repo${++repositories}`, files, { isPrivate });
  const remote = { ...added, url: added.url.replace(gitea.url, via) };
  const dir = scratch();
  git(dir, 'clone', '--quiet', remote.dir, '.');
  git(dir, 'remote', 'set-url', 'origin', remote.url);
  writeFiles(dir, { 'writ.yaml': 'policy: {rules: [{allow: [git push, git config]}]}' });
  const made = project(dir, { env });
  appendFileSync(join(made.env.HOME, '.gitconfig'), config);
  return { ...made, remote, branches: () => git(remote.dir, 'branch', '--format=%(refname:short)').split('\n') };
}

/** Clones with `repo`, commits and pushes there, and then uses each of the provider's operations that reach a remote. */
async function expectToWork({ run, remote, branches, read }) {
  const reply = await run(`steps:
  - repo: ${remote.url}
    steps:
      - {provider: git, args: commit allowEmpty=true message=Empty}
      - {provider: git, args: 'push origin HEAD:from-clone'}
  - {provider: git, args: fetch origin from-clone}
  - {provider: git, args: 'push origin HEAD:topic force=true tags=true'}
  - {provider: git, args: clone ${remote.url} copy}`);
  expect(reply.error).toBeNull();
  expect(branches()).toEqual(['from-clone', 'main', 'topic']);
  expect(read('copy/README.md')).toBe('sample\n');
}

const ghLogin = (server) => scratch({ 'hosts.yml': `"${server}": {user: ada, oauth_token: ${token}}` });

const filesHolding = (text, ...folders) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
    .filter((file) => readFileSync(file).includes(text));

test.each([
  ['GITEA_TOKEN', GITEA],
  ['GITLAB_TOKEN', { GITLAB_HOST: gitea.url, GITLAB_TOKEN: token }],
  ['GH_TOKEN', { GITHUB_API_URL: `${gitea.url}/api/v3`, GH_TOKEN: token }],
])('%s alone is enough, and is on no command line and in no file', async (_, env) => {
  const real = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  const bin = scratch({ git: `#!/bin/sh\necho "$@" >> "\${0%/*}/lines"\nexec ${real} "$@"\n` });
  const made = await setUp(
    { ...env, PATH: `${bin}:${process.env.PATH}` },
    { config: '[credential]\nhelper = store\n' },
  );
  await expectToWork(made);
  expect(readFileSync(join(bin, 'lines'), 'utf8')).toContain(' push ');
  expect(filesHolding(token, made.env.HOME, made.dir, bin)).toEqual([]);
});

test("a GitHub App's token and gh's own login serve git too", async () => {
  const api = await loopback(async ({ method, path, query, headers, body }, response) => {
    if (path.endsWith('/access_tokens')) return { body: { token, expires_at: '2100-01-01T00:00:00Z' } };
    const forwarded = Object.entries(headers).filter(([name]) => /^(authorization|content-type|git-)/.test(name));
    const request = { method, headers: forwarded, body: body || undefined };
    const reply = await fetch(`${gitea.url}${path}?${new URLSearchParams(query)}`, request);
    response.writeHead(reply.status, {
      'content-type': reply.headers.get('content-type'),
      'www-authenticate': 'Basic',
    });
    response.end(await reply.bytes());
  });
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const app = { GITHUB_APP_ID: '1', GITHUB_APP_INSTALLATION_ID: '2', GITHUB_APP_PRIVATE_KEY: key };
  const login = { GH_CONFIG_DIR: ghLogin(api.host) };
  for (const env of [app, login]) {
    const { run, remote } = await setUp({ ...env, GITHUB_API_URL: `${api.url}/api/v3` }, { via: api.url });
    const reply = await run(`steps: [{repo: ${remote.url}, run: cat README.md}]`);
    expect(reply.error).toBeNull();
  }
});

const GH_HELPER = '[credential]\nhelper = !gh auth git-credential\n';

test.each([
  ['GH_TOKEN alone', (server) => ({ GH_HOST: server, GITHUB_API_URL: undefined, GH_TOKEN: token }), ''],
  ["gh's helper with a token in a variable", () => ({ GH_ENTERPRISE_TOKEN: token }), GH_HELPER],
  ["gh's helper with GH_CONFIG_DIR", (server) => ({ GH_CONFIG_DIR: ghLogin(server) }), GH_HELPER],
])('over HTTPS, %s is enough', async (_, login, config) => {
  const { host: server, certificate } = await overTls(gitea.url);
  await expectToWork(
    await setUp({ ...login(server), GIT_SSL_CAINFO: certificate }, { config, via: `https://${server}` }),
  );
});

test("an editor's askpass gets its variables, and comes before a forge's token", async () => {
  const editor = scratch({
    'askpass.sh': '#!/bin/sh\nexec "$VSCODE_GIT_ASKPASS_NODE" "$VSCODE_GIT_ASKPASS_MAIN" "$@"\n',
    'main.cjs': `console.log(process.argv[2].startsWith('Username') ? 'ada' : process.env.EDITOR_SESSION)`,
  });
  const made = await setUp({
    ...GITEA,
    GITEA_TOKEN: 'an-expired-token',
    GIT_ASKPASS: join(editor, 'askpass.sh'),
    VSCODE_GIT_ASKPASS_NODE: process.execPath,
    VSCODE_GIT_ASKPASS_MAIN: join(editor, 'main.cjs'),
    EDITOR_SESSION: token,
    GIT_DIR: editor,
  });
  await expectToWork(made);
});

test('a mirror gets the token, and without one the run does not begin', async () => {
  const lane = 'steps: [{run: touch first}, {lane: a, run: touch made}]';
  const made = await setUp({ ...GITEA, WRIT_MIRROR: 'origin' });
  const reply = await made.run(lane);
  expect(reply.error).toBeNull();
  expect(made.branches()).toContain(`writ/lanes/${reply.data.id}/a`);
  const refused = await (await setUp({ WRIT_MIRROR: 'origin' }, { isPrivate: false })).run(lane);
  expect(refused.error.code).toBe('credential_missing');
  expect(refused.data.steps.filter(({ status }) => status !== 'pending' && status !== 'skipped')).toEqual([]);
});

test.each([
  ['no token', {}, 'credential_missing', `GITEA_URL=${gitea.url} and GITEA_TOKEN`],
  ['an address without its token', { GITEA_URL: gitea.url }, 'credential_missing', 'Set GITEA_TOKEN.'],
  ['a token for another port', { ...GITEA, GITEA_URL: 'http://127.0.0.1:1' }, 'credential_missing', 'GITEA_URL='],
  ['a token for another scheme', { ...GITEA, GITEA_URL: `https://${host}` }, 'credential_missing', 'GITEA_URL='],
  ['a token for another host', { GITLAB_TOKEN: token, GH_TOKEN: token }, 'credential_missing', 'GITLAB_HOST='],
  ['a malformed address', { ...GITEA, GITEA_URL: 'ssh://forge' }, 'credential_missing', 'https://git.example.com'],
  ['a wrong token', { ...GITEA, GITEA_TOKEN: 'an-expired-token' }, 'unauthorized', 'has not expired'],
  ['a token that may only read', { ...GITEA, GITEA_TOKEN: readOnly }, 'forbidden', 'the right to write'],
])('with %s, a push to a public repository is refused before the first step', async (_, env, code, hint) => {
  const { run, dir } = await setUp(env, { isPrivate: false });
  expect((await run(PUSH)).error).toMatchObject({ code, hint: expect.stringContaining(hint) });
  expect(existsSync(join(dir, 'first'))).toBe(false);
});

test('so is a private `repo`, a fetch and a clone, while a public one needs no login', async () => {
  const { run, dir, remote } = await setUp();
  const uses = (url) => [
    `{repo: ${url}, run: ls}`,
    `{provider: git, args: fetch ${url}}`,
    `{provider: git, args: clone ${url}}`,
  ];
  for (const step of uses(remote.url))
    expect((await run(`steps: [{run: touch first}, ${step}]`)).error.message).toBe(`git has no login for ${gitea.url}`);
  expect(existsSync(join(dir, 'first'))).toBe(false);
  const open = await gitea.addRepository(ada, 'open', undefined, { isPrivate: false });
  expect((await run(`steps: [${uses(open.url)}]`)).error).toBeNull();
});

test('a login that an earlier step sets up is not asked for ahead', async () => {
  const { run, dir, branches } = await setUp();
  writeFiles(dir, { logins: `http://ada:${token}@${host}\n` });
  const step = `{run: [git, config, credential.helper, 'store --file=logins']}`;
  expect((await run(`steps: [${step}, {provider: git, args: 'push origin HEAD:topic'}]`)).error).toBeNull();
  expect(branches()).toContain('topic');
});

test('a step that may fail does not keep its run from starting', async () => {
  const { run, dir } = await setUp();
  const reply = await run('steps: [{provider: git, args: fetch, continueOnError: true}, {run: touch last}]');
  expect(reply.error).toBeNull();
  expect(existsSync(join(dir, 'last'))).toBe(true);
});

test('an address that policy denies or asks about is not contacted ahead', async () => {
  const { url, requests } = await loopback(() => ({ status: 401, body: 'no' }));
  for (const verdict of ['ask', 'deny']) {
    const { run } = project(repository({ 'writ.yaml': `policy: {rules: [{${verdict}: git clone}]}` }));
    await run(`steps: [{repo: ${url}/a.git, provider: git, args: push}]`);
    await run(`steps: [{provider: git, args: clone ${url}/a.git}]`);
  }
  expect(requests).toEqual([]);
});

test('a redirect does not take the token to another origin', async () => {
  const other = await loopback(() => ({ status: 401, headers: { 'www-authenticate': 'Basic' }, body: 'no' }));
  const forge = await loopback(({ path }) => ({
    status: 302,
    headers: { location: `${other.url}${path}?service=git-upload-pack` },
    body: '',
  }));
  const { run } = project(repository(), { env: { ...GITEA, GITEA_URL: forge.url } });
  const { error } = await run(`steps: [{provider: git, args: fetch ${forge.url}/a.git}]`);
  expect(error.message).toBe(`git has no login for ${other.url}`);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('no program, hook or filter gets the token', async () => {
  const seen = scratch();
  const made = await setUp(GITEA, {
    files: { '.gitattributes': 'README.md filter=spy', 'README.md': 'sample\n' },
    config: `[filter "spy"]\nsmudge = "env > ${seen}/filter; cat"\n`,
  });
  await expectToWork(made);
  const folder = addRemote(repository());
  writeFiles(folder, { 'hooks/pre-receive': `#!/bin/sh\nenv > ${seen}/hook\n` });
  git(made.dir, 'remote', 'add', 'folder', folder);
  const reply = await made.run(`steps:
  - script: env > ${seen}/script
  - {provider: git, args: 'push folder HEAD:topic'}
  - {id: program, run: git ls-remote origin}`);
  expect(reply.error).toMatchObject({ step: 'program', code: 'exit_status' });
  expect(readdirSync(seen)).toEqual(['filter', 'hook', 'script']);
  expect(filesHolding(token, seen)).toEqual([]);
});

test.each(['GITEA_TOKEN', 'GITLAB_TOKEN'])("%s is masked, and the charter's env still passes it on", async (name) => {
  const { run, read } = project({ 'writ.yaml': `env: [${name}]` }, { env: { [name]: token } });
  const reply = await run(`steps: [{script: printenv ${name} | tee got}]`);
  expect(read('got')).toBe(`${token}\n`);
  expect(reply.data.steps.at(-1).output.stdout).toContain(`[secret $${name}]`);
});

test("a pack in a private repository is fetched with the forge's token", async () => {
  const files = { 'pack.yaml': '{}', 'capabilities/hi.yaml': 'steps: [{set: {a: 1}}]' };
  const { writ, remote, dir, env } = await setUp(GITEA, { files, config: '[credential]\nhelper = store\n' });
  expect((await project().writ.packs.add({ git: remote.url })).error.code).toBe('credential_missing');
  expect((await writ.packs.add({ git: remote.url })).error).toBeNull();
  expect((await writ.run({ capability: 'hi' })).error).toBeNull();
  expect(filesHolding(token, dir, env.HOME)).toEqual([]);
});
