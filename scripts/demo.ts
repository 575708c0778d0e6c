// Releases a small sample project with the built CLI, in a temporary folder with a local remote and a home of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';

const root = join(import.meta.dirname, '..');
const bundle = join(root, 'apps/cli/dist/main.js');
const home = mkdtempSync(join(tmpdir(), 'writ-demo-'));
const cwd = join(home, 'project');
const remote = join(home, 'origin.git');
const { PATH, TERM, LANG, NO_COLOR, SystemRoot } = process.env;
const env = {
  PATH,
  TERM,
  LANG,
  NO_COLOR,
  SystemRoot,
  HOME: home,
  WRIT_HOME: join(home, 'writ'),
  GIT_CONFIG_NOSYSTEM: '1',
};

try {
  setUp();
  say('A capability says what should happen. The plan shows how, and writes nothing.');
  writ(0, 'plan', 'release', 'version=1.1.0', 'since=v1.0.0');

  say('The run checks each action against policy, performs it and records it.');
  writ(0, 'run', 'release', 'version=1.1.0', 'since=v1.0.0');
  const released = git('rev-parse', 'HEAD');
  checkRemote(released, 'The remote now has the release, on main and as v1.1.0.');

  say('Policy judges the action, however it is spelled. Here history is rewritten, then pushed by force.');
  git('commit', '--quiet', '--amend', '--message', 'Rewrite the release');
  writ(3, 'git', 'push', 'origin', 'main', 'force=true');
  writ(3, 'command', 'run', 'git', 'push', 'origin', '+main');
  checkRemote(released, 'The remote is as it was.');

  say(
    "The guard judges a coding agent's own commands. The demo stands in for the agent, and calls the installed hook.",
  );
  writ(0, 'guard', 'install', 'claude');
  asAgent('git push --force origin HEAD:main');
  checkRemote(released, 'The remote is still as it was.');
  const notes = join(cwd, 'notes.md');
  writeFileSync(notes, 'An hour of work.\n');
  asAgent('git reset --hard && git clean -fd');
  if (existsSync(notes)) throw new Error('git clean did not run');
  writ(0, 'guard', 'log');
  const log = execFileSync(process.execPath, [bundle, 'guard', 'log', '--json'], { cwd, env, encoding: 'utf8' });
  writ(0, 'undo', JSON.parse(log).data.entries[0].id);
  console.log(`\nnotes.md is back: ${readFileSync(notes, 'utf8').trim()}`);

  say('All of it is in a hash-chained record.');
  writ(0, 'audit', 'tail', '--limit', '8');
  writ(0, 'audit', 'verify');
} catch (error) {
  console.error(`\nThe demo failed: ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  rmSync(home, { recursive: true, force: true });
}

function setUp(): void {
  cpSync(join(root, 'examples/sample-project'), cwd, { recursive: true });
  mkdirSync(join(cwd, 'capabilities'));
  cpSync(join(root, 'examples/release.yaml'), join(cwd, 'capabilities/release.yaml'));
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Writ demo\nemail = demo@example.com\n');
  writeFileSync(join(home, '.npmrc'), 'update-notifier=false\n');
  git('init', '--quiet', '--initial-branch=main');
  git('init', '--quiet', '--bare', '--initial-branch=main', remote);
  git('remote', 'add', 'origin', remote);
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Add slugify');
  git('tag', 'v1.0.0');
  git('push', '--quiet', '--tags', '--set-upstream', 'origin', 'main');
  commit('Add isSlug', 'src/slugify.js', '\nexport const isSlug = (text) => text === slugify(text);\n');
  commit('Document isSlug', 'README.md', '\n`isSlug(text)` tells whether text is a slug already.\n');
}

function commit(message: string, file: string, addition: string): void {
  appendFileSync(join(cwd, file), addition);
  git('commit', '--quiet', '--all', '--message', message);
}

function checkRemote(commit: string, claim: string): void {
  for (const ref of ['main', 'v1.1.0']) {
    if (git('-C', remote, 'rev-parse', `${ref}^{commit}`) !== commit)
      throw new Error(`the remote's ${ref} is not ${commit}`);
  }
  console.log(`\n${claim}`);
}

function writ(expected: number, ...args: string[]): void {
  console.log(`\n${styleText('cyan', `$ writ ${args.join(' ')}`)}`);
  const { status } = spawnSync(process.execPath, [bundle, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  if (status !== expected) throw new Error(`the exit status was ${status}, not ${expected}`);
}

/** Does what Claude Code does: asks the hook, and runs the command unless that objects. */
function asAgent(command: string): void {
  console.log(`\n${styleText('magenta', `agent$ ${command}`)}`);
  const { hooks } = JSON.parse(readFileSync(join(cwd, '.claude/settings.json'), 'utf8'));
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd });
  const options = { cwd, env, encoding: 'utf8' } as const;
  const answer = execFileSync('sh', ['-c', hooks.PreToolUse[0].hooks[0].command], { ...options, input });
  if (answer) console.log(JSON.parse(answer).hookSpecificOutput.permissionDecisionReason);
  else console.log(execFileSync('sh', ['-c', command], options).trim());
}

function git(...args: string[]): string {
  return execFileSync('git', args, { cwd, env, encoding: 'utf8' }).trim();
}

function say(text: string): void {
  console.log(`\n${styleText('bold', `# ${text}`)}`);
}
