import type { PromptResponse, SessionUpdate, StopReason } from '@agentclientprotocol/sdk/unstable';
import { type AgentReply, type AgentTurn, agentFailure } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** A login or quota notice is a line or two. An answer that mentions a 429 is rarely so short. */
const LONGEST_NOTICE = 400;
/** Codex's bridge waits for the network for ever, and says so only in an extension. */
const MOST_WAITS = 3;
type CodexNews = { codex?: { error?: { message?: string } } };

const STOPS: Readonly<Partial<Record<StopReason, string>>> = {
  max_tokens: 'it reached its limit of tokens',
  max_turn_requests: 'it reached its limit of requests to its model',
  refusal: 'it refused to go on',
  cancelled: 'it cancelled its own turn',
};

/** Follows the updates of one turn, and says at the end what came of it. */
export function readTranscript({ emit, session }: AgentTurn) {
  let live = false;
  let text = '';
  let afterTool = false;
  let cost: number | undefined;
  let waits = 0;
  const cutOff = Promise.withResolvers<never>();

  return {
    /** Rejects once the agent has shown that it will never answer. */
    cutOff: cutOff.promise,

    /** What came before is an old conversation being replayed. */
    begin(): void {
      live = true;
    },

    read(update: SessionUpdate): void {
      if (!live) return;
      if (update.sessionUpdate !== 'session_info_update') waits = 0;
      const trouble = (update._meta as CodexNews | undefined)?.codex?.error?.message;
      if (trouble?.includes('waiting for network') && ++waits === MOST_WAITS) cutOff.reject(unreachable());
      if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
        text += update.content.text;
        emit({ type: 'text', text: update.content.text });
      } else if (update.sessionUpdate === 'tool_call') {
        text = '';
        afterTool = true;
        emit({ type: 'tool', summary: update.title });
      } else if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD') {
        cost = update.cost.amount;
      }
    },

    reply({ stopReason, usage }: PromptResponse, id: string | undefined): AgentReply {
      // The cost covers the whole conversation, unless the agent began to count again when it was restarted.
      const before = Number(session?.usd ?? 0);
      const usd = cost === undefined ? null : cost - (cost >= before ? before : 0);
      const inputTokens = usage ? usage.totalTokens - usage.outputTokens : null;
      emit({ type: 'usage', usage: { inputTokens, outputTokens: usage?.outputTokens ?? null, usd } });
      if (stopReason !== 'end_turn') {
        const said = text.trim().slice(-LONGEST_NOTICE);
        throw new WritError(
          'agent_failed',
          `${STOPS[stopReason] ?? `it stopped as ${stopReason}`}${said && `: ${said}`}`,
        );
      }
      if (!usage?.outputTokens) {
        // Some agents end the turn normally when their model refuses, and only the missing usage tells.
        const notice = agentFailure(text);
        if (text.length <= LONGEST_NOTICE && notice.code !== 'agent_failed') throw notice;
        if (!text && !afterTool) throw new WritError('agent_failed', 'it ended its turn without a word');
      }
      return { text, session: id === undefined ? undefined : { id, usd: cost ?? 0 } };
    },
  };
}

const unreachable = () =>
  new WritError('agent_lost', 'it cannot reach its model', {
    hint: 'Check the network, and that the "hosts" of this agent in writ.yaml hold the host that its own settings name.',
  });
