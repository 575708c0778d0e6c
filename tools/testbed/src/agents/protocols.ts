import { type Endpoint, play, type Stage } from './play.ts';

/** What each program prints, as the real ones do. It returns the exit status, or nothing to hang. */
export const PROTOCOLS = { claude, codex, 'acp-agent': acp };

async function claude(stage: Stage): Promise<number | undefined> {
  const { print, launch, usd } = stage;
  const model = option(stage, '--model');
  const url = JSON.parse(option(stage, '--mcp-config') ?? '{}').mcpServers?.writ.url;
  const assistant = (block: object) => print({ type: 'assistant', message: { id: 'message', content: [block] } });
  print({ type: 'system', subtype: 'init', model: model ?? 'claude-default' });
  const { move, session, count } = await play(stage, {
    agent: 'claude',
    model,
    prompt: await everything(stage),
    session: option(stage, '--resume'),
    tools: { url, token: launch.env.WRIT_TOOLS_TOKEN },
    onTool: (name) => assistant({ type: 'tool_use', name, input: {} }),
  });
  const result = { type: 'result', subtype: 'success', session_id: session };
  if ('hang' in move) return undefined;
  if ('exit' in move) return move.exit;
  if ('status' in move) {
    print({ ...result, is_error: true, api_error_status: move.status, result: move.message });
    return 1;
  }
  assistant({ type: 'text', text: move.say });
  const usage = { input_tokens: 100, output_tokens: 20 };
  print({ ...result, is_error: false, result: move.say, usage, total_cost_usd: usd * count });
  return 0;
}

async function codex(stage: Stage): Promise<number | undefined> {
  const { print, launch } = stage;
  const { move, session, count } = await play(stage, {
    agent: 'codex',
    model: option(stage, '--model'),
    prompt: await everything(stage),
    session: launch.args.includes('fork') ? launch.args.at(-2) : undefined,
    tools: { url: JSON.parse(option(stage, 'mcp_servers.writ.url') ?? 'null'), token: launch.env.WRIT_TOOLS_TOKEN },
    onTool: (command) => print({ type: 'item.started', item: { type: 'command_execution', command } }),
  });
  if ('hang' in move) return undefined;
  if ('exit' in move) return move.exit;
  print({ type: 'thread.started', thread_id: session });
  if ('status' in move) {
    print({ type: 'turn.failed', error: { message: `unexpected status ${move.status}: ${move.message}` } });
    return 1;
  }
  print({ type: 'item.completed', item: { type: 'agent_message', text: move.say } });
  print({ type: 'turn.completed', usage: { input_tokens: 100 * count, output_tokens: 20 * count } });
  return 0;
}

async function acp(stage: Stage): Promise<number | undefined> {
  const send = (message: object) => stage.print({ jsonrpc: '2.0', ...message });
  const configOptions = [
    { id: 'model', name: 'Model', category: 'model', type: 'select', currentValue: 'acp-default', options: [] },
  ];
  const agentCapabilities = { mcpCapabilities: { http: true }, sessionCapabilities: { resume: {} } };
  let sessionId = `acp-${stage.launch.pid}`;
  let model: string | undefined;
  let tools: Endpoint = {};
  const update = (content: object) => send({ method: 'session/update', params: { sessionId, update: content } });
  for await (const line of stage.input) {
    const { id, method, params } = JSON.parse(line);
    const [server] = params.mcpServers ?? [];
    if (server) tools = { url: server.url, token: server.headers[0].value.replace('Bearer ', '') };
    sessionId = params.sessionId ?? sessionId;
    model = params.value ?? model;
    if (method !== 'session/prompt') {
      send({ id, result: { protocolVersion: 1, agentCapabilities, sessionId, configOptions } });
      continue;
    }
    const onTool = (title: string) => update({ sessionUpdate: 'tool_call', toolCallId: 'call', title });
    const { move, session } = await play(stage, {
      agent: 'acp',
      model,
      prompt: params.prompt[0].text,
      session: sessionId,
      tools,
      onTool,
    });
    stage.conversations.set(sessionId, stage.conversations.get(session) ?? []);
    if ('hang' in move) return undefined;
    if ('exit' in move) return move.exit;
    // As codex-acp does, it reports its model's refusal as an ordinary answer with no usage.
    const text = 'status' in move ? `unexpected status ${move.status}: ${move.message}` : move.say;
    const usage = 'status' in move ? null : { inputTokens: 100, outputTokens: 20, totalTokens: 120 };
    update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
    send({ id, result: { stopReason: 'end_turn', usage } });
  }
  return 0;
}

const option = ({ launch }: Stage, name: string) =>
  launch.args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);

async function everything({ input }: Stage): Promise<string> {
  const lines: string[] = [];
  for await (const line of input) lines.push(line);
  return lines.join('\n');
}
