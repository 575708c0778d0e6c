import { type AgentReply, type AgentTurn, agentFailure, agentLost, type ProgramEnd } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';

type Tokens = Partial<Record<`${'input' | 'output' | 'cache_read_input' | 'cache_creation_input'}_tokens`, number>>;
type Block = { type: string; text?: string; name?: string; input?: JsonObject };
type Message = { id?: string; model?: string; content?: Block[]; usage?: Tokens };
type Result = {
  type: 'result';
  is_error?: boolean;
  subtype?: string;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  structured_output?: Json;
  session_id?: string;
  total_cost_usd?: number;
  usage?: Tokens;
};
type ClaudeEvent =
  | { type: 'system'; subtype?: string; model?: string; attempt?: number; error_status?: number | null; error?: string }
  | { type: 'assistant'; message?: Message }
  | Result;

/** Follows the events of one turn, and says at the end what came of it. */
export function readTranscript({ emit, session }: AgentTurn) {
  const tokens = new Map<string | undefined, Tokens>();
  let model: string | undefined;
  let result: Result | undefined;

  const hear = ({ id, model: by, content = [], usage }: Message) => {
    // The program words its own errors as messages. The result repeats them.
    if (by === '<synthetic>') return;
    for (const { type, text, name, input } of content) {
      if (type === 'text') emit({ type: 'text', text: `${text}\n` });
      if (type === 'tool_use')
        emit({ type: 'tool', summary: `${name} ${input?.command ?? input?.file_path ?? ''}`.trim() });
    }
    if (usage) emit({ type: 'usage', usage: { ...total([...tokens.set(id, usage).values()]), usd: null } });
  };

  return {
    read(raw: JsonObject): void {
      const event = raw as ClaudeEvent;
      if (event.type === 'assistant') hear(event.message ?? {});
      if (event.type === 'system' && event.subtype === 'init') model = event.model;
      if (event.type === 'system' && event.subtype === 'api_retry') {
        const cause = [event.error_status, event.error].filter(Boolean).join(' ');
        // One 401 may be a token that it is about to refresh.
        if (event.error_status === 401 && event.attempt !== 1) throw agentFailure(cause);
        emit({ type: 'notice', text: `trying again after ${cause}` });
      }
      if (event.type !== 'result') return;
      result = event;
      // Unlike the tokens, the cost covers the whole conversation.
      const usd =
        event.total_cost_usd === undefined ? null : Math.max(0, event.total_cost_usd - Number(session?.usd ?? 0));
      if (event.usage) emit({ type: 'usage', usage: { ...total([event.usage]), usd } });
      emit({ type: 'answered' });
    },

    reply(end: ProgramEnd): AgentReply {
      if (!result) throw agentLost(end);
      const said = result.result ?? result.errors?.join('\n') ?? '';
      // An API error has the subtype "success", and a notice that no model wrote may not even be marked as an error.
      if (result.is_error || result.subtype !== 'success' || result.usage?.output_tokens === 0) {
        throw agentFailure([result.api_error_status, said || result.subtype].filter(Boolean).join(' '));
      }
      if (end.exitCode !== 0)
        throw new WritError('agent_failed', `it answered, then exited with status ${end.exitCode}`);
      const { session_id: id, total_cost_usd: usd = 0, structured_output: data } = result;
      return { text: said, data, model, session: id === undefined ? undefined : { id, usd } };
    },
  };
}

function total(all: readonly Tokens[]) {
  const sum = (...keys: (keyof Tokens)[]) =>
    all.flatMap((each) => keys.map((key) => each[key] ?? 0)).reduce((a, b) => a + b, 0);
  return {
    inputTokens: sum('input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens'),
    outputTokens: sum('output_tokens'),
  };
}
