import { execFileSync } from 'node:child_process';
import { addRemote, cleanEnv, type Files, git, repository } from '@writ/testbed';
import { answerHook, createGuard } from '../src/index.ts';

/** A repository on the branch `feature`, with a remote and a home of its own, and an agent's way of calling the guard. */
export function guarded(files: Files = {}, variables: Record<string, string> = {}) {
  const cwd = repository({ 'a.txt': 'a\n', 'src/b.txt': 'b\n', '.gitignore': 'node_modules\n', ...files });
  const remote = addRemote(cwd);
  git(cwd, 'switch', '--quiet', '--create', 'feature');
  const env = cleanEnv(variables);
  const options = { cwd, env, program: '/opt/writ/dist/main.js' };
  let calls = 0;

  async function hook(tool_name: string, tool_input: object, more: object = {}, agent = 'codex') {
    const message = {
      hook_event_name: 'PreToolUse',
      cwd,
      session_id: 's1',
      tool_use_id: `call-${++calls}`,
      tool_name,
      tool_input,
    };
    const text = await answerHook(agent, JSON.stringify({ ...message, ...more }), options);
    const { permissionDecision = 'pass', permissionDecisionReason: reason = '' } = text
      ? JSON.parse(text).hookSpecificOutput
      : {};
    return { answer: permissionDecision as string, reason: reason as string, id: /g-\w{12}/.exec(reason)?.[0] ?? '' };
  }
  const ask = (command: string, more?: object, agent?: string) => hook('Bash', { command }, more, agent);
  const sh = (line: string) => execFileSync('bash', ['-c', line], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  const guard = createGuard(options);

  /** Runs a line that the guard lets pass, and returns the newest entry. */
  async function run(line: string) {
    const { answer, reason } = await ask(line);
    if (answer !== 'pass') throw new Error(reason);
    sh(line);
    await hook('Bash', {}, { hook_event_name: 'PostToolUse', tool_use_id: `call-${calls}` });
    return (await guard.log({})).entries[0];
  }
  return { cwd, env, options, remote, guard, hook, ask, sh, run };
}
