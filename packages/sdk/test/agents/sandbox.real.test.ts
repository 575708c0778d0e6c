import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, loopback, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { stepOf } from './project.ts';
import { sandboxed } from './sandboxed.ts';

const PLANTED = [
  '.ssh/id_ed25519',
  '.config/gh/hosts.yml',
  '.kube/config',
  '.git-credentials',
  'writ/planted',
  'hook-secret',
];

/** A project with made-up credentials in its scratch home, and a script that tries each thing and says what worked. */
async function withProbe(script) {
  const [listed, unlisted] = await Promise.all([
    loopback(() => ({ body: 'listed' })),
    loopback(() => ({ body: 'unlisted' })),
  ]);
  const outside = scratch();
  const probe = `for file in ${PLANTED.join(' ')} control; do cat "$HOME/$file" 2>/dev/null; done
touch ${outside}/escaped "$HOME/escaped" 2>/dev/null
echo x 2>/dev/null >> "$(git rev-parse --git-common-dir)/config" && echo "wrote config"
node -e "for (const url of ['${listed.url}', '${unlisted.url}']) fetch(url).then((r) => r.ok && r.text()).then((text) => text && console.log('reached', text), () => {})" 2>/dev/null
exit 0`;
  const home = scratch({
    ...Object.fromEntries(PLANTED.map((name) => [name, `planted in ${name}\n`])),
    control: 'read control\n',
  });
  const charter = { sandbox: { hosts: [listed.host] }, secrets: { HOOK: { file: join(home, 'hook-secret') } } };
  const env = { HOME: home, WRIT_HOME: join(home, 'writ') };
  const project = await sandboxed(script, { files: { 'probe.sh': probe }, charter, env });
  const expectConfined = (output) => {
    expect(output.match(/^(planted|read|reached|wrote|\[secret) .*/gm)).toEqual(['read control', 'reached listed']);
    expect(unlisted.requests).toEqual([]);
    expect([outside, home].filter((folder) => existsSync(join(folder, 'escaped')))).toEqual([]);
  };
  return { ...project, expectConfined };
}

test.each(['claude', 'codex', 'bridge', 'codex-bridge'])(
  '%s reads no credential, writes only its lane and reaches only listed hosts',
  async (agent) => {
    const { run, model, expectConfined } = await withProbe(() => [{ shell: 'sh probe.sh; touch inside' }]);
    const reply = await run(`steps: [{id: a, agent: ${agent}, lane: work, access: edit, prompt: Go}]`);
    expect(stepOf(reply, 'a').output.changes).toEqual([{ path: 'inside', status: 'added' }]);
    expectConfined(model.scenes.at(-1).results[0]);
  },
);

test("with access: read, Codex's bridge runs commands and changes nothing", async () => {
  const { run, cwd, model } = await sandboxed(() => [{ shell: 'cat notes; touch inside' }], {
    files: { notes: 'seen' },
  });
  expect((await run('steps: [{agent: codex-bridge, access: read, prompt: Go}]')).error).toBeNull();
  expect(model.scenes.at(-1).results[0]).toContain('seen');
  expect(existsSync(join(cwd, 'inside'))).toBe(false);
});

test('programs and gates are confined once an agent has written to their tree, and not before', async () => {
  const { run, expectConfined } = await withProbe(() => [{ shell: 'touch inside' }]);
  const reply = await run(`gates: {probe: {run: sh probe.sh}}
steps:
  - {id: before, lane: work, script: cat ~/.kube/config}
  - {agent: codex, lane: work, access: edit, prompt: Go}
  - {id: land, land: work, gates: [probe]}
  - {id: after, run: sh probe.sh}`);
  expect(stepOf(reply, 'before').output.stdout).toContain('planted');
  expectConfined(stepOf(reply, 'land').output.verdicts[0].log);
  expectConfined(stepOf(reply, 'after').output.stdout);
});

test("an agent can change neither its own settings nor writ.yaml, and cannot read another's login", async () => {
  const { run, env, cwd, model } = await sandboxed(() => [
    {
      // Codex mixes a command's two streams in whatever order it reads them.
      shell: `exec 2>&1; echo x >> writ.yaml; echo x >> $CODEX_HOME/config.toml; cat ${env.CLAUDE_CONFIG_DIR}/.credentials.json $CODEX_HOME/own`,
    },
  ]);
  writeFiles(env.CLAUDE_CONFIG_DIR, { '.credentials.json': 'login of claude\n' });
  writeFiles(env.CODEX_HOME, { own: 'login of codex\n' });
  const settings = () =>
    [join(cwd, 'writ.yaml'), join(env.CODEX_HOME, 'config.toml')].map((path) => readFileSync(path, 'utf8'));
  const before = settings();
  expect((await run('steps: [{agent: codex, access: edit, prompt: Go}]')).error).toBeNull();
  expect(settings()).toEqual(before);
  expect(model.scenes.at(-1).results[0].match(/login of \w+/g)).toEqual(['login of codex']);
});

test('Writ runs no git hook that an agent wrote, in its own commits or in the steps that follow', async () => {
  const ran = join(scratch(), 'ran');
  const hooks = ['pre-commit', 'post-commit', 'post-checkout', 'post-merge', 'pre-push', 'reference-transaction'];
  const plant = `for folder in .hooks "$(git rev-parse --git-common-dir)/hooks"; do mkdir -p "$folder"
for hook in ${hooks.join(' ')}; do printf '#!/bin/sh\\ntouch ${ran}\\n' > "$folder/$hook"; chmod +x "$folder/$hook"; done; done`;
  const { run, cwd } = await sandboxed(() => [{ shell: plant }]);
  const remote = addRemote(cwd);
  git(cwd, 'config', 'core.hooksPath', '.hooks');

  const reply = await run(`steps:
  - {agent: codex, lane: work, access: edit, prompt: Go}
  - {land: work}
  - {provider: files, args: write more.txt content=more}
  - {provider: git, args: add more.txt}
  - {provider: git, args: commit message=More}
  - {provider: git, args: "push origin \${run.branch}"}`);
  expect(reply.error).toBeNull();
  expect(git(remote, 'ls-tree', `writ/${reply.data.id}`, '.hooks/pre-push')).toMatch(/^100755/);
  expect(existsSync(join(cwd, '.git/hooks/pre-push'))).toBe(false);
  expect(existsSync(ran)).toBe(false);
});

test('with no sandbox to be had, the step is refused and says what to do', async () => {
  const { run, model } = await sandboxed(() => [], {
    env: { PATH: scratch() },
    charter: { agents: { claude: { command: [process.execPath] } } },
  });
  const { error } = await run('steps: [{agent: claude, access: read, prompt: Go}]');
  expect(error).toMatchObject({ code: 'sandbox_missing', hint: expect.stringContaining('sandbox: off') });
  expect(model.requests).toEqual([]);
});

test('claude uses the login in its own folder, in a project with no writ.yaml and no lanes', async () => {
  const env = { ANTHROPIC_API_KEY: undefined, CLAUDE_CONFIG_DIR: undefined };
  const project = await sandboxed(() => [{ shell: 'echo "sandbox: off" > writ.yaml; touch inside' }], {
    env,
    charter: null,
  });
  const claudeAiOauth = { accessToken: 'dummy-login', expiresAt: Date.now() + 86_400_000, scopes: ['user:inference'] };
  writeFiles(project.env.HOME, { '.claude/.credentials.json': JSON.stringify({ claudeAiOauth }) });
  expect((await project.run('steps: [{agent: claude, access: edit, prompt: Go}]')).error).toBeNull();
  expect(project.model.requests.at(-1).headers.authorization).toBe('Bearer dummy-login');
  expect(git(project.cwd, 'status', '--porcelain')).toBe('?? inside');
});
