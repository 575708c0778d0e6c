import { type AgentAdapter, type AgentTurn, defineAgentAdapter, runAgentProgram } from '@writ/engine-api';
import { footprint } from './footprint.ts';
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
  async turn(turn) {
    const transcript = readTranscript(turn);
    return transcript.reply(await runAgentProgram(turn, { args: argsFor(turn), env: envFor(turn) }, transcript.read));
  },
});

function argsFor(turn: AgentTurn): string[] {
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
    ...(server ? [`--mcp-config=${JSON.stringify({ mcpServers: server })}`] : []),
    ...(model ? [`--model=${model}`] : []),
    ...(schema?.type === 'object' ? [`--json-schema=${JSON.stringify(schema)}`] : []),
    // A fork leaves the earlier conversation as it was, for any other step that continues it.
    ...(session ? [`--resume=${session.id}`, '--fork-session'] : []),
  ];
}

function envFor({ tools }: AgentTurn): Record<string, string> {
  return {
    // Its default goes on for three minutes.
    CLAUDE_CODE_MAX_RETRIES: '4',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // A hand-off to another agent is one tool call.
    ...(tools && { WRIT_TOOLS_TOKEN: tools.token, MCP_TOOL_TIMEOUT: '86400000' }),
  };
}
