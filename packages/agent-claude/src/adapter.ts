import { type AgentAdapter, type AgentTurn, defineAgentAdapter, runAgentProgram } from '@writ/engine-api';
import { footprint } from './footprint.ts';
import { findGuidance, type Guidance } from './guidance.ts';
import { checkLogin } from './login.ts';
import { readTranscript } from './transcript.ts';

/** Claude Code, through `claude -p`. */
export const claude: AgentAdapter = defineAgentAdapter({
  name: 'claude',
  command: ['claude'],
  help: {
    install: 'Install it with: npm install --global @anthropic-ai/claude-code',
    login: 'Start claude and log in, or set ANTHROPIC_API_KEY.',
  },
  features: ['edit', 'mcp', 'hooks', 'resume', 'cost'],
  family: {
    name: 'anthropic',
    match: ['claude-*', 'haiku', 'sonnet', 'opus'],
    fast: 'haiku',
    standard: 'sonnet',
    reasoning: 'opus',
  },
  footprint,
  checkLogin,
  async turn(turn) {
    const transcript = readTranscript(turn);
    const guidance = await findGuidance(turn.cwd);
    const prompt = hasOption(turn, '--append-system-prompt') ? `${guidance.index}\n\n${turn.prompt}` : turn.prompt;
    const program = { args: argsFor(turn, guidance), env: envFor(turn) };
    return transcript.reply(await runAgentProgram({ ...turn, prompt }, program, transcript.read));
  },
});

function argsFor(turn: AgentTurn, guidance: Guidance): string[] {
  const { access, sandboxed, model, schema, session, tools } = turn;
  const allowed = ['Read', 'Grep', 'Glob'];
  // Without the sandbox, nothing would keep a reader's shell from writing.
  if (access === 'edit' || sandboxed) allowed.push('Bash');
  if (tools) allowed.push(`mcp__${tools.name}`);
  const server = tools && {
    [tools.name]: { type: 'http', url: tools.url, headers: { Authorization: 'Bearer ${WRIT_TOOLS_TOKEN}' } },
  };
  return [
    ...['-p', '--output-format', 'stream-json', '--verbose'],
    `--permission-mode=${access === 'edit' ? 'acceptEdits' : 'dontAsk'}`,
    `--allowedTools=${allowed.join(',')}`,
    // The user's own settings may allow these.
    ...(access === 'read' ? [`--disallowedTools=Edit,Write,NotebookEdit${sandboxed ? '' : ',Bash'}`] : []),
    // The user's login and default model, and none of the repository's hooks or MCP servers.
    '--setting-sources=user',
    '--strict-mcp-config',
    ...guidance.folders.map((folder) => `--add-dir=${folder}`),
    ...(hasOption(turn, '--append-system-prompt') ? [] : [`--append-system-prompt=${guidance.index}`]),
    // Its own sandbox, which the user's settings may turn on, cannot start inside Writ's.
    ...(sandboxed && !hasOption(turn, '--settings')
      ? [`--settings=${JSON.stringify({ sandbox: { enabled: false } })}`]
      : []),
    ...(server ? [`--mcp-config=${JSON.stringify({ mcpServers: server })}`] : []),
    ...(model ? [`--model=${model}`] : []),
    ...(schema?.type === 'object' ? [`--json-schema=${JSON.stringify(schema)}`] : []),
    // A fork leaves the earlier conversation as it was, for any other step that continues it.
    ...(session ? [`--resume=${session.id}`, '--fork-session'] : []),
  ];
}

/** An option in the charter's `command`, which a second one would replace. */
const hasOption = ({ command }: AgentTurn, name: string) => command.some((word) => word.startsWith(name));

function envFor({ tools }: AgentTurn): Record<string, string> {
  return {
    // Its default goes on for three minutes.
    CLAUDE_CODE_MAX_RETRIES: '4',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
    // A hand-off to another agent is one tool call.
    ...(tools && { WRIT_TOOLS_TOKEN: tools.token, MCP_TOOL_TIMEOUT: '86400000' }),
  };
}
