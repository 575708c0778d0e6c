import { acp } from '@writ/agent-acp';
import { claude } from '@writ/agent-claude';
import { codex } from '@writ/agent-codex';
import { createEngines } from '@writ/engines';
import { repository } from '@writ/testbed';

export const ADAPTERS = { claude, codex, acp };

/** Talks to one adapter with no runtime around it. */
export function talkTo(name, { env, command = ADAPTERS[name].command, cwd = repository() }) {
  const { spawn } = createEngines({ env }).processes;
  const events = [];
  const base = { command, cwd, env, spawn, access: 'edit', sandboxed: false, signal: new AbortController().signal };
  return {
    cwd,
    events,
    usage: () => events.findLast(({ type }) => type === 'usage')?.usage,
    turn: (prompt, more = {}) => ADAPTERS[name].turn({ ...base, prompt, emit: (event) => events.push(event), ...more }),
  };
}
