import { type AgentReply, type AgentTurn, agentFailure, agentLost, type ProgramEnd } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { unreachable } from './provider.ts';

type Item = {
  type?: string;
  text?: string;
  message?: string;
  command?: string;
  query?: string;
  tool?: string;
  changes?: { path: string }[];
};
type CodexEvent =
  | { type: 'thread.started'; thread_id: string }
  | { type: 'item.started' | 'item.completed'; item?: Item }
  | { type: 'error'; message?: string }
  | { type: 'turn.failed'; error?: { message?: string } }
  | { type: 'turn.completed'; usage?: { input_tokens?: number; output_tokens?: number } };

const TOOLS: Readonly<Record<string, (item: Item) => string | undefined>> = {
  command_execution: ({ command }) => command,
  file_change: ({ changes = [] }) => `edit ${changes.map(({ path }) => path).join(' ')}`,
  mcp_tool_call: ({ tool }) => tool,
  web_search: ({ query }) => `search ${query}`,
};

/** Codex waits for the network for ever. Its third try in a row fails after about 20 seconds. */
const MOST_WAITS = 3;

/** Follows the events of one turn, and says at the end what came of it. */
export function readTranscript({ emit, env, session }: AgentTurn) {
  let id: string | undefined;
  let text = '';
  let refusals = 0;
  let waits = 0;
  let failure: string | undefined;
  let totals: { input: number; output: number } | undefined;
  const since = (key: 'input' | 'output') => Math.max(0, (totals?.[key] ?? 0) - Number(session?.[key] ?? 0));

  return {
    read(raw: JsonObject): void {
      const event = raw as CodexEvent;
      if (event.type !== 'error') waits = 0;
      switch (event.type) {
        case 'thread.started':
          id = event.thread_id;
          return;
        case 'item.started': {
          const summary = event.item && TOOLS[event.item.type ?? '']?.(event.item);
          if (summary) emit({ type: 'tool', summary });
          return;
        }
        case 'item.completed':
          if (event.item?.type === 'error') emit({ type: 'notice', text: event.item.message ?? '' });
          if (event.item?.type !== 'agent_message') return;
          text = event.item.text ?? '';
          emit({ type: 'text', text: `${text}\n` });
          return;
        case 'error': {
          if (event.message?.includes('waiting for network') && ++waits >= MOST_WAITS) throw unreachable(env);
          // Most are harmless, and one 401 may be a token that it is about to refresh.
          const error = agentFailure(event.message?.replace(/^Reconnecting\.\.\. \S+ \((.*)\)$/s, '$1') ?? '');
          if (error.code === 'agent_logged_out' && ++refusals > 1) throw error;
          emit({ type: 'notice', text: error.message });
          return;
        }
        case 'turn.failed':
          failure = event.error?.message ?? 'its turn failed';
          return;
        case 'turn.completed':
          // The counts cover the whole conversation.
          totals = { input: event.usage?.input_tokens ?? 0, output: event.usage?.output_tokens ?? 0 };
          if (totals.output > 0) {
            emit({ type: 'usage', usage: { inputTokens: since('input'), outputTokens: since('output'), usd: null } });
          }
          emit({ type: 'answered' });
      }
    },

    reply(end: ProgramEnd): AgentReply {
      if (failure?.includes('error sending request')) throw unreachable(env);
      if (failure !== undefined) throw agentFailure(failure);
      if (!totals) throw agentLost(end);
      // With no tokens, the words are a notice, unless the model's server just does not count.
      if (since('output') === 0 && agentFailure(text).code !== 'agent_failed') throw agentFailure(text);
      if (end.exitCode !== 0)
        throw new WritError('agent_failed', `it answered, then exited with status ${end.exitCode}`);
      return { text, session: id === undefined ? undefined : { id, ...totals } };
    },
  };
}
