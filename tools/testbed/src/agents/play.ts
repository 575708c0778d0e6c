import { execFile } from 'node:child_process';
import { writeFiles } from '../scratch.ts';
import { type Move, nextMove, type Scene, type Script } from './script.ts';

/** How a scripted program was started. */
export type Launch = { args: string[]; cwd: string; env: Record<string, string>; pid: number };
export type Endpoint = { url?: string; token?: string };

export interface Stage {
  readonly launch: Launch;
  readonly script: Script;
  readonly turns: (Scene & Launch)[];
  /** The prompts of each session so far. */
  readonly conversations: Map<string, readonly string[]>;
  readonly usd: number;
  readonly input: AsyncIterable<string>;
  print(line: string | object): void;
}

interface Cue extends Pick<Scene, 'agent' | 'model' | 'prompt'> {
  readonly session: string | undefined;
  readonly tools: Endpoint;
  onTool(name: string): void;
}

type LastMove = Extract<Move, { say: string } | { status: number } | { hang: true } | { exit: number }>;

/** Makes a turn's moves up to the one that ends it. `count` is the number of turns in its conversation. */
export async function play(stage: Stage, { session: earlier, tools, onTool, ...cue }: Cue) {
  const { launch, conversations } = stage;
  const history = conversations.get(earlier ?? '') ?? [];
  const results: string[] = [];
  const scene = { ...cue, ...launch, history, results };
  const session = `session-${stage.turns.push(scene)}`;
  conversations.set(session, [...history, cue.prompt]);
  const end = (move: LastMove) => ({ move, session, count: history.length + 1 });
  for (;;) {
    const move = await nextMove(stage.script, scene);
    let result = '';
    if ('write' in move) {
      onTool('write');
      writeFiles(launch.cwd, move.write);
    } else if ('shell' in move) {
      onTool(move.shell);
      result = await shell(move.shell, launch);
    } else if ('tool' in move) {
      onTool(move.tool);
      result = await callTool(tools, move.tool, move.args);
    } else if ('print' in move) stage.print(move.print);
    else if ('call' in move) throw new Error(`a stand-in has no tool ${move.call}`);
    else return end('data' in move ? { say: JSON.stringify(move.data) } : move);
    results.push(result);
  }
}

const shell = (command: string, { cwd, env }: Launch) =>
  new Promise<string>((resolve) => execFile('sh', ['-c', command], { cwd, env }, (_, out, err) => resolve(out + err)));

async function callTool({ url = '', token }: Endpoint, name: string, args: object = {}): Promise<string> {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }),
  });
  const body = await response.text();
  const { result, error } = JSON.parse(/^data: (.+)$/m.exec(body)?.[1] ?? body);
  return error?.message ?? result.content[0].text;
}
