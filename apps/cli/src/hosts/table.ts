import { parse as parseToml } from 'smol-toml';

/** A coding agent that can be Writ's MCP client. */
export interface Host {
  readonly title: string;
  /** The project's file that lists MCP servers. */
  readonly settings: string;
  readonly skill: string;
  /** That file with Writ in it. It throws if the text is not understood. */
  withWrit(text: string): string;
}

/** Codex starts a server with almost no environment. Without these, its runs would be in another store than yours. */
const CODEX_SERVER = `[mcp_servers.writ]
command = "writ"
args = ["mcp"]
env_vars = [
  "WRIT_HOME", "XDG_STATE_HOME", "WRIT_DATABASE_URL", "TEMPORAL_ADDRESS", "SSH_AUTH_SOCK", "KUBECONFIG",
  "GH_TOKEN", "GITHUB_TOKEN", "GH_HOST", "GITHUB_API_URL", "GITHUB_GRAPHQL_URL",
]
`;

export const HOSTS = {
  claude: {
    title: 'Claude Code',
    settings: '.mcp.json',
    skill: '.claude/skills/writ/SKILL.md',
    withWrit(text) {
      const settings = asMap(JSON.parse(text.trim() || '{}'), 'its content');
      const servers = asMap(settings.mcpServers ?? {}, 'mcpServers');
      if ('writ' in servers) return text;
      const mcpServers = { ...servers, writ: { command: 'writ', args: ['mcp'] } };
      return `${JSON.stringify({ ...settings, mcpServers }, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
    },
  },
  codex: {
    title: 'Codex',
    settings: '.codex/config.toml',
    skill: '.agents/skills/writ/SKILL.md',
    withWrit(text) {
      if ('writ' in asMap(parseToml(text).mcp_servers ?? {}, 'mcp_servers')) return text;
      const merged = text.trim() ? `${text.trimEnd()}\n\n${CODEX_SERVER}` : CODEX_SERVER;
      // An inline table of servers cannot be added to from below.
      parseToml(merged);
      return merged;
    },
  },
} satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

function asMap(value: unknown, name: string): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new Error(`${name} is not a map`);
}
