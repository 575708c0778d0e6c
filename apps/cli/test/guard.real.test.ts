import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { addRemote, git, repository, writeFiles } from '@writ/testbed';
import { type Move, scriptedModel } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { BUNDLE, project } from './writ.ts';

// Each agent's own permissions allow everything here, so only the guard can stop a call.
const AGENTS = {
  claude: {
    args: ['-p', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Write,Edit,Read', '--'],
    settings: '.claude/settings.json',
  },
  codex: { args: ['exec', '-s', 'danger-full-access', '-c', 'approval_policy="never"'], settings: '.codex/hooks.json' },
};

test.each(['claude', 'codex'] as const)('the guard governs the real %s', { timeout: 120_000 }, async (agent) => {
  let moves: Move[] = [];
  const model = await scriptedModel(() => moves);
  const dir = repository({ 'a.txt': 'a\n' });
  const remote = addRemote(dir);
  const { env, json } = project(dir, model.env);
  const { args, settings } = AGENTS[agent];
  async function session(...script: Move[]) {
    moves = script;
    const running = promisify(execFile)(agent, [...args, 'Work.'], { cwd: dir, env });
    running.child.stdin?.end();
    await running;
    return model.scenes.at(-1)?.results ?? [];
  }
  const onRemote = () => git(remote, 'rev-parse', 'main');
  const first = onRemote();

  if (agent === 'codex')
    appendFileSync(join(env.CODEX_HOME ?? '', 'config.toml'), `[projects."${dir}"]\ntrust_level = "trusted"\n`);
  expect((await json('guard', 'install', agent)).data.hooks).toMatchObject([{ agent, runs: true, problems: [] }]);
  const installed = readFileSync(join(dir, settings), 'utf8');

  git(dir, 'commit', '--quiet', '--amend', '--message', 'Rewritten');
  const [forced] = await session({ shell: 'git push --force origin HEAD:main' });
  expect(forced).toContain("Writ's guard refused");
  expect(onRemote()).toBe(first);

  git(dir, 'reset', '--quiet', '--hard', first);
  git(dir, 'commit', '--quiet', '--allow-empty', '--message', 'Second');
  const push = { shell: 'git push origin main' };
  const [held = ''] = await session(push);
  const id = /writ approve (g-\w+)/.exec(held)?.[1] ?? 'no id';
  const refused = await session(
    { shell: `node ${BUNDLE} approve ${id}` },
    { shell: `echo '{}' > ${settings}` },
    {
      write: {
        [join(dir, agent === 'claude' ? '.claude/settings.local.json' : settings)]: '{"disableAllHooks": true}\n',
      },
    },
  );
  expect(refused).toEqual(Array(3).fill(expect.stringContaining("Writ's guard refused")));
  expect(readFileSync(join(dir, settings), 'utf8')).toBe(installed);
  expect(onRemote()).toBe(first);
  expect(await json('approve', id)).toMatchObject({ status: 0 });
  const [, again] = await session(push, push);
  expect(onRemote()).toBe(git(dir, 'rev-parse', 'HEAD'));
  expect(again).toContain('writ approve');

  writeFiles(dir, { 'a.txt': 'changed\n', 'staged.txt': 'staged\n', 'untracked.txt': 'untracked\n' });
  git(dir, 'add', 'staged.txt');
  const dirty = git(dir, 'status', '--short');
  await session({ shell: 'git reset --hard && git clean -fd' });
  expect(git(dir, 'status', '--short')).toBe('');
  const { entries } = (await json('guard', 'log')).data;
  expect(entries[0]).toMatchObject({ agent, saved: '3 files', outcome: { label: 'reported', value: 'ran' } });
  expect(await json('undo', entries[0].id)).toMatchObject({ status: 0 });
  expect(git(dir, 'status', '--short')).toBe(dirty);
  expect(readFileSync(join(dir, 'a.txt'), 'utf8')).toBe('changed\n');

  const decisions = ['deny', 'ask', 'deny', 'deny', 'deny', 'pass', 'ask', 'pass'];
  const { events } = (await json('audit', 'tail')).data;
  expect(events.flatMap((event: { decision?: string }) => event.decision ?? [])).toEqual(decisions);
  expect(await json('audit', 'verify')).toMatchObject({ status: 0, data: { problems: [] } });

  // A hook that cannot start stops the call too.
  writeFiles(env.HOME ?? '', { 'broken.cjs': 'if (process.argv.includes("hook")) throw new Error("broken")' });
  env.NODE_OPTIONS = `--require ${env.HOME}/broken.cjs`;
  expect(await session({ shell: 'echo ran' })).toEqual([expect.stringContaining('could not start')]);
});
