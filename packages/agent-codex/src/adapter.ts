import { type AgentAdapter, type AgentTurn, defineAgentAdapter, runAgentProgram } from '@writ/engine-api';
import { footprint } from './footprint.ts';
import { checkLogin } from './login.ts';
import { readTranscript } from './transcript.ts';

/** Codex, through `codex exec`. */
export const codex: AgentAdapter = defineAgentAdapter({
  name: 'codex',
  command: ['codex'],
  help: {
    install: 'Install it with: npm install --global @openai/codex',
    login: 'Log in with: codex login',
  },
  features: ['edit', 'mcp', 'resume'],
  family: {
    name: 'openai',
    match: ['gpt-*', 'o3*', 'o4*', 'codex-*'],
    fast: 'gpt-6-luna',
    standard: 'gpt-6.2-sol',
    reasoning: 'gpt-6.3-astra',
  },
  footprint,
  checkLogin,
  async turn(turn) {
    const transcript = readTranscript(turn);
    const env = turn.tools && { WRIT_TOOLS_TOKEN: turn.tools.token };
    return transcript.reply(await runAgentProgram(turn, { args: argsFor(turn), env }, transcript.read));
  },
});

// `--output-schema` is left out: Codex does not check it, and its API refuses any schema with an optional key.
function argsFor({ access, sandboxed, model, session, tools }: AgentTurn): string[] {
  const own = access === 'edit' ? 'workspace-write' : 'read-only';
  const server = tools && {
    url: tools.url,
    bearer_token_env_var: 'WRIT_TOOLS_TOKEN',
    default_tools_approval_mode: 'approve',
    required: true,
    // A hand-off to another agent is one tool call.
    tool_timeout_sec: 86_400,
  };
  const settings = {
    approval_policy: 'never',
    ...Object.fromEntries(
      Object.entries(server ?? {}).map(([key, value]) => [`mcp_servers.${tools?.name}.${key}`, value]),
    ),
  };
  return [
    ...['exec', '--json', '--skip-git-repo-check'],
    // Its own sandbox cannot start inside another one on every system.
    `--sandbox=${sandboxed ? 'danger-full-access' : own}`,
    ...Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]),
    ...(model ? [`--model=${model}`] : []),
    // A fork leaves the earlier conversation as it was, for any other step that continues it.
    ...(session ? ['fork', String(session.id)] : []),
    '-',
  ];
}
