import { join } from 'node:path';
// By path: the tests of these packages use this one, and the workspace allows no cycle.
import type { AgentAdapter, AgentEvent, AgentTurn } from '../../../../packages/engine-api/src/index.ts';
import { createEngines } from '../../../../packages/engines/src/index.ts';
import { repository } from '../git.ts';
import { cleanEnv, scratch } from '../scratch.ts';
import { scriptedModel } from './model.ts';
import { scriptedAgents } from './programs.ts';
import type { Move, Script } from './script.ts';

type Where = { env?: Record<string, string>; cwd?: string; command?: readonly string[] };

/** Talks to one adapter, with no runtime around it. */
export function talkTo(
  adapter: AgentAdapter,
  { env = cleanEnv(), command = adapter.command ?? [], cwd = scratch() }: Where,
) {
  const { spawn } = createEngines({ env }).processes;
  const events: AgentEvent[] = [];
  const program = { command, cwd, env, spawn, signal: new AbortController().signal };
  const emit = (event: AgentEvent) => void events.push(event);
  return {
    cwd,
    events,
    usage: () => events.findLast((event) => event.type === 'usage')?.usage,
    checkLogin: () => adapter.checkLogin?.(program),
    turn: (prompt: string, more: Partial<AgentTurn> = {}) =>
      adapter.turn({ ...program, access: 'edit', sandboxed: false, prompt, emit, ...more }),
  };
}

/** The adapter, with a stand-in for its program that makes these moves. */
export async function withStandIn(adapter: AgentAdapter, moves: readonly Move[], where: Where = {}) {
  const { bin, turns } = await scriptedAgents(() => moves);
  const command = [join(bin, adapter.command?.[0] ?? 'acp-agent'), ...(where.command ?? [])];
  return { turns, ...talkTo(adapter, { ...where, command }) };
}

/** The adapter, with its real program and a scripted model. */
export async function withRealProgram(
  adapter: AgentAdapter,
  script: Script,
  { env, cwd = repository(), command }: Where = {},
) {
  const model = await scriptedModel(script);
  return { model, ...talkTo(adapter, { env: cleanEnv({ ...model.env, ...env }), cwd, command }) };
}
