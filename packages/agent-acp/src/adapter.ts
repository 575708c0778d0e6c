import { type AgentAdapter, defineAgentAdapter } from '@writ/engine-api';

/** Any agent that speaks the Agent Client Protocol. The charter gives its command, variables and hosts. */
export const acp: AgentAdapter = defineAgentAdapter({
  name: 'acp',
  features: ['edit', 'mcp', 'resume'],
  checkLogin: async (program) => (await import('./connection.ts')).checkLogin(program),
  turn: async (turn) => (await import('./connection.ts')).converse(turn),
});
