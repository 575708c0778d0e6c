import { join } from 'node:path';
import { scratch, writeFiles } from '../scratch.ts';
import { loopback, type Received } from '../server.ts';
import { type Move, nextMove, type Scene, type Script } from './script.ts';
import { AWS_EVENT_STREAM, SERVER_SENT_EVENTS } from './streams.ts';

/** What every scripted reply reports as used. */
const USAGE = { input_tokens: 100, output_tokens: 20 };
const CODEX_MODEL = 'gpt-5.5';
/** Vertex takes the same messages, and has the model in the path. */
const VERTEX = /\/publishers\/anthropic\/models\/.+:streamRawPredict$/;
/** So does Bedrock, which streams them in binary frames. */
const BEDROCK = /^\/model\/.+\/invoke-with-response-stream$/;

type Block = { type: string; text?: string; content?: string | Block[] };
type Item = { type?: string; role?: string; content?: string | Block[]; output?: string | Block[] };
type Body = { model?: string; tools?: { name?: string }[]; messages?: Item[]; input?: Item[] };
type SentEvent = { type: string } & Record<string, unknown>;

/**
 * Plays the model, on loopback, for the real Claude Code and Codex programs.
 * `env` points both at it, with dummy keys, and turns off their updates and telemetry.
 * `scenes` records each request that was put to the script.
 */
export async function scriptedModel(script: Script) {
  const scenes: Scene[] = [];
  const server = await loopback(async (request, response) => {
    const api = APIS[VERTEX.test(request.path) || BEDROCK.test(request.path) ? '/v1/messages' : request.path];
    if (!api || request.method !== 'POST') return { status: 404, body: {} };
    const body = request.body as Body;
    const scene = api.scene(body);
    // The program also makes requests of its own, such as for a title.
    const scripted = Boolean(body.tools?.length) && !scene.prompt.startsWith('[SUGGESTION MODE');
    if (scripted) scenes.push(scene);
    const move = scripted ? await nextMove(script, scene) : { say: 'Untitled' };
    if ('hang' in move) return undefined;
    if ('status' in move) return { status: move.status, body: { type: 'error', error: { message: move.message } } };
    const { type, encode } = BEDROCK.test(request.path) ? AWS_EVENT_STREAM : SERVER_SENT_EVENTS;
    response.writeHead(200, { 'content-type': type });
    for (const event of api.events(move, `${server.requests.length}`, body)) response.write(encode(event));
    response.end();
    return undefined;
  });
  return { host: server.host, requests: server.requests as Received[], scenes, env: pointAt(server.url) };
}

function pointAt(url: string): Record<string, string> {
  const state = scratch();
  writeFiles(state, {
    'claude/.claude.json': '{}',
    'codex/config.toml': `model = "${CODEX_MODEL}"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
`,
  });
  return {
    CLAUDE_CONFIG_DIR: join(state, 'claude'),
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy-anthropic-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    CODEX_HOME: join(state, 'codex'),
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: 'dummy-openai-key',
  };
}

const APIS: Record<string, { scene(body: Body): Scene; events(move: Move, id: string, body: Body): SentEvent[] }> = {
  '/v1/messages': {
    scene: ({ model, messages = [] }) =>
      sceneOf(
        'claude',
        model,
        messages
          .filter(({ role }) => role === 'user')
          .flatMap(({ content = '' }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content))
          .map((block) => (block.type === 'tool_result' ? { result: textOf(block.content) } : { prompt: block.text })),
      ),
    events(move, id, body) {
      const call = messagesCall(move, body);
      const message = {
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        model: body.model ?? 'claude-in-a-cloud',
        content: [],
      };
      const block = call ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} } : undefined;
      const delta = call
        ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
        : { type: 'text_delta', text: answerOf(move) };
      return [
        { type: 'message_start', message: { ...message, usage: USAGE } },
        { type: 'content_block_start', index: 0, content_block: block ?? { type: 'text', text: '' } },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: USAGE },
        { type: 'message_stop' },
      ];
    },
  },
  '/v1/responses': {
    scene: ({ model, input = [] }) =>
      sceneOf(
        'codex',
        model,
        input.map((item) =>
          item.type?.endsWith('_output')
            ? { result: textOf(item.output) }
            : { prompt: item.role === 'user' ? textOf(item.content) : undefined },
        ),
      ),
    events: (move, id) => [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item: responsesItem(move, `call_${id}`) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage: { ...USAGE, total_tokens: 120 } } },
    ],
  },
};

function sceneOf(agent: Scene['agent'], model: Scene['model'], parts: { prompt?: string; result?: string }[]): Scene {
  const prompts: string[] = [];
  let results: string[] = [];
  for (const { prompt, result } of parts) {
    if (result !== undefined) results.push(result);
    // Both programs add context of their own, in tags, as if the user had written it.
    if (!prompt || /^\s*(<|# AGENTS\.md)/.test(prompt)) continue;
    prompts.push(prompt);
    results = [];
  }
  return { agent, model, prompt: prompts.pop() ?? '', history: prompts, results };
}

function messagesCall(move: Move, { tools }: Body): { name: string; input: object } | undefined {
  if ('shell' in move) return { name: 'Bash', input: { command: move.shell } };
  if ('call' in move) return { name: move.call, input: move.args };
  if ('tool' in move) return { name: `mcp__writ__${move.tool}`, input: move.args ?? {} };
  if ('data' in move && tools?.some(({ name }) => name === 'StructuredOutput')) {
    return { name: 'StructuredOutput', input: move.data };
  }
  if (!('write' in move)) return undefined;
  const [[file_path, content] = []] = Object.entries(move.write);
  return { name: 'Write', input: { file_path, content } };
}

function responsesItem(move: Move, call_id: string): object {
  const call = (name: string, args: object) => ({
    type: 'function_call',
    call_id,
    name,
    arguments: JSON.stringify(args),
  });
  if ('shell' in move) return call('exec_command', { cmd: move.shell, login: false, yield_time_ms: 30_000 });
  if ('tool' in move) return { ...call(move.tool, move.args ?? {}), namespace: 'mcp__writ' };
  if ('write' in move) {
    const files = Object.entries(move.write).map(
      ([path, text]) => `*** Add File: ${path}\n${text.replace(/\n$/, '').replace(/^/gm, '+')}\n`,
    );
    const input = `*** Begin Patch\n${files.join('')}*** End Patch\n`;
    return { type: 'custom_tool_call', call_id, name: 'apply_patch', input };
  }
  return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: answerOf(move) }] };
}

const answerOf = (move: Move) => ('say' in move ? move.say : JSON.stringify('data' in move ? move.data : move));
const textOf = (content: string | Block[] = '') =>
  typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('');
