import { isObject } from '@writ/sdk/internal';
import { parse as parseToml } from 'smol-toml';
import { serverEntry, withVariables } from './codex-server.ts';

/** A coding agent that can be Writ's MCP client. */
export interface Host {
  readonly title: string;
  /** The project's file that lists MCP servers. */
  readonly settings: string;
  readonly skill: string;
  /** That file with Writ in it, given the variables that Writ needs. It throws if the text is not understood. */
  withWrit(text: string, variables: readonly string[]): string;
}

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
    withWrit(text, variables) {
      const { writ } = asMap(parseToml(text).mcp_servers ?? {}, 'mcp_servers');
      if (writ !== undefined) {
        const { command, env_vars } = asMap(writ, 'mcp_servers.writ');
        // Another program of that name is not to be handed Writ's credentials.
        return command === 'writ' ? withVariables(text, env_vars, variables) : text;
      }
      const merged = text.trim() ? `${text.trimEnd()}\n\n${serverEntry(variables)}` : serverEntry(variables);
      // An inline table of servers cannot be added to from below.
      parseToml(merged);
      return merged;
    },
  },
} satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

function asMap(value: unknown, name: string): Record<string, unknown> {
  if (isObject(value)) return value;
  throw new Error(`${name} is not a map`);
}
