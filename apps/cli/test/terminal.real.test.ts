import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { BUNDLE, project } from './writ.ts';

/** A shell in a tmux server of its own, with `writ` on PATH. */
async function terminal(shell, files) {
  const bin = scratch({ writ: `#!/bin/sh\nexec '${process.execPath}' '${BUNDLE}' "$@"\n` });
  const { dir, env } = project(files);
  const options = { cwd: dir, env: { ...env, PATH: `${bin}:${env.PATH}`, SHELL: '/bin/sh' }, encoding: 'utf8' };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-S', join(bin, 'socket'), '-f', '/dev/null', ...args], options);
  tmux('new-session', '-d', '-x', '120', '-y', '80', shell);
  onTestFinished(() => void tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  const sees = (pattern) => expect.poll(screen, { timeout: 20_000 }).toMatch(pattern);
  await sees(/\S/);
  return { dir, screen, sees, type: (...keys) => tmux('send-keys', ...keys) };
}

const BASH = 'bash --norc --noprofile';
const TWO_DELETES = {
  a: '',
  b: '',
  'clean.yaml': 'steps: [{provider: files, args: delete a}, {provider: files, args: delete b}]',
};

test('on a terminal each approval is a prompt, and the run goes on with the answer', async () => {
  const { type, sees, dir } = await terminal(BASH, TWO_DELETES);
  type('writ run clean.yaml; echo status $?', 'Enter');
  await sees(/Step 1 needs approval.*Approve\?/s);
  type('y', 'Enter');
  await sees(/Step 2 needs approval.*Approve\?/s);
  type('n', 'Enter');
  await sees(/status 1/);
  expect(['a', 'b'].map((file) => existsSync(join(dir, file)))).toEqual([false, true]);
});

test.each(['Enter', 'C-c', 'C-d'])('%s at a prompt leaves the run waiting', async (key) => {
  const { type, sees, dir } = await terminal(BASH, TWO_DELETES);
  type('writ run clean.yaml; echo status $?', 'Enter');
  await sees(/Approve\?/);
  type(key);
  await sees(/writ approve .*status 4/s);
  expect(existsSync(join(dir, 'a'))).toBe(true);
});

test('an item of several steps has one row, and a list of records ends as a table', async () => {
  const { type, sees, screen, dir } = await terminal(BASH, {
    'rows.yaml': `
steps:
  - id: each
    for: [acme/api]
    steps: [{script: "until test -f go; do sleep 0.1; done"}, {set: {}}]
    output: {repo: "\${item}", state: opened}
outputs: {rows: "\${steps.each.output}"}`,
  });
  type('writ run rows.yaml', 'Enter');
  await sees(/acme\/api script until/);
  writeFileSync(join(dir, 'go'), '');
  await sees(/✓ acme\/api +opened.*REPO +STATE\nacme\/api +opened\n1 opened/s);
  expect(screen()).not.toContain('script until');
});

test('a running step shows its last line, which is gone once Ctrl-C has stopped the run', async () => {
  const { type, sees, screen } = await terminal(BASH, {
    'slow.yaml': 'steps: [{script: "echo $((6 * 7))nd; sleep 60"}]',
  });
  type('writ run slow.yaml; echo status $?', 'Enter');
  await sees(/│ 42nd/);
  type('C-c');
  await sees(/slow interrupted.*status 130/s);
  expect(screen()).not.toMatch(/42nd|Stopping/);
});

test.each([
  [BASH, 'source <(writ completion bash)'],
  ['zsh -f', 'source <(writ completion zsh)'],
  ['fish --no-config', 'writ completion fish | source'],
])('%s completes commands, capabilities, inputs and files', async (shell, load) => {
  const files = { 'capabilities/shipment.yaml': 'inputs: {version: {}}\nsteps: [{set: {a: 1}}]', 'values.json': '{}' };
  const { type, sees } = await terminal(shell, files);
  type(`${load}; echo loaded`, 'Enter');
  await sees(/^loaded/m);
  type('writ pla', 'Tab', 'shi', 'Tab', 'ver', 'Tab', '1 --inp', 'Tab', 'val', 'Tab');
  await sees(/writ plan shipment version=1 --inputs values.json/);
});

test('init offers to register each installed agent, and writes only for a yes', async () => {
  const { type, sees, dir } = await terminal(BASH, { 'bin/claude': '#!/bin/sh', 'bin/codex': '#!/bin/sh' });
  type('PATH=$PWD/bin:$PATH writ init; echo status $?', 'Enter');
  await sees(/Let Claude Code use Writ/);
  type('y', 'Enter');
  await sees(/Let Codex use Writ/);
  type('n', 'Enter');
  await sees(/Have Writ judge the commands/);
  type('n', 'Enter');
  await sees(/status 0/);
  expect(['.mcp.json', '.codex'].map((file) => existsSync(join(dir, file)))).toEqual([true, false]);
});
