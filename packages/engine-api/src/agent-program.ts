import { isObject, type JsonObject, WritError } from '@writ/kernel';
import type { AgentFailure, AgentTurn } from './agent.ts';

/** No event that matters is this long, and a program that never ends its line must not fill the memory. */
const LONGEST_LINE = 32 * 1024 * 1024;

const SIGNS: readonly (readonly [AgentFailure, RegExp])[] = [
  [
    'agent_logged_out',
    /\b401\b|unauthori[sz]ed|not logged in|\/login\b|(log|sign) ?in again|authentication[ _](required|failed|error)|(invalid|incorrect|missing) (x-)?api[ _-]key|missing environment variable/i,
  ],
  [
    'agent_rate_limited',
    /\b(429|529)\b|too many requests|rate[ _-]limit|usage limit|hit your .{0,20}limit|\bquota\b|overloaded|at capacity|credit balance/i,
  ],
];

/** The error for what an agent said as it gave up. Vendors give a missing login or quota no code, only words. */
export function agentFailure(said: string, otherwise: AgentFailure = 'agent_failed'): WritError {
  const [code = otherwise] = SIGNS.find(([, sign]) => sign.test(said)) ?? [];
  return new WritError(code, lastWords(said.trim(), 600));
}

/** The error for a program that ended before its final event. */
export function agentLost({ exitCode, stray }: ProgramEnd): WritError {
  return agentFailure(
    `it exited with status ${exitCode} before it had answered${stray && `: ${lastWords(stray, 500)}`}`,
    'agent_lost',
  );
}

/** `stray` is the end of what it printed that was no event, on either stream. */
export type ProgramEnd = { readonly exitCode: number; readonly stray: string };

/**
 * Runs an agent that takes its prompt on standard input and prints one JSON event a line.
 * If `onEvent` throws, the program is stopped and that error is thrown here.
 */
export async function runAgentProgram(
  turn: AgentTurn,
  program: { readonly args: readonly string[]; readonly env?: Readonly<Record<string, string>> },
  onEvent: (event: JsonObject) => void,
): Promise<ProgramEnd> {
  const stop = new AbortController();
  let pending = '';
  let stray = '';
  const keep = (text: string) => {
    stray = (stray + text).slice(-2000);
  };
  const read = (line: string) => {
    const event = parseObject(line);
    if (!event) return keep(line && `${line.slice(0, 2000)}\n`);
    try {
      if (!stop.signal.aborted) onEvent(event);
    } catch (error) {
      stop.abort(error);
    }
  };
  const child = await turn.spawn({
    argv: [...turn.command, ...program.args],
    cwd: turn.cwd,
    env: { ...program.env, ...turn.env },
    stdin: turn.prompt,
    signal: AbortSignal.any([turn.signal, stop.signal]),
    onOutput(stream, text) {
      if (stream === 'stderr') return keep(text);
      const [first = '', ...rest] = text.split('\n');
      const lines = [pending.length < LONGEST_LINE ? pending + first : pending, ...rest];
      pending = lines.pop() ?? '';
      lines.forEach(read);
    },
  });
  const { exitCode } = await child.result;
  read(pending);
  stop.signal.throwIfAborted();
  return { exitCode, stray: stray.trim() };
}

function parseObject(line: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whole words only: a cut within one could leave part of a secret, which masking would no longer know. */
function lastWords(text: string, length: number): string {
  return text.length > length ? text.slice(-length).replace(/^\S*/, '…') : text;
}
