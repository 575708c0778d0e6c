import type { Environment } from '@writ/engine-api';

/** Writ sets it for its own programs, which get none of the agents' variables. */
export const AGENT_SHELL = 'WRIT_AGENT_SHELL';

const MARKS = ['CLAUDECODE', 'CODEX_THREAD_ID', 'CODEX_SANDBOX', 'CODEX_CI', 'GEMINI_CLI', 'CURSOR_AGENT', AGENT_SHELL];

/** The variable by which a coding agent has marked this environment as its shell's, if there is one. */
export function agentShellMark(env: Environment): string | undefined {
  return MARKS.find((name) => env[name]);
}
