import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Call } from '../model/call.ts';
import type { Options } from '../model/options.ts';
import { BEFORE, type Fields, textIn } from './protocol.ts';
import { AGENT_NAMES, AGENTS } from './table.ts';

/** A call that waits for the guard's answer. */
export interface Question {
  readonly agent: string;
  readonly call: Call;
  readonly callId: string | undefined;
  readonly session: string | undefined;
  /** Where the call runs. */
  readonly directory: string;
  /** Where the project is looked for. */
  readonly startedIn: string;
  readonly asksItsUser: boolean;
}

export type Report = { readonly callId: string | undefined; readonly outcome: 'ran' | 'failed' };

/** What a hook's input asks or tells. Undefined if that is none of the guard's business. Throws if it is unreadable. */
export function readMessage(name: string, input: string, { cwd, env }: Options): Question | Report | undefined {
  const known = AGENT_NAMES.find((each) => each === name);
  if (!known) throw new Error(`it knows ${AGENT_NAMES.join(' and ')}, and no agent "${name}"`);
  const agent = AGENTS[known];
  const message: Fields = { ...JSON.parse(input) };
  const optional = (field: string) => (message[field] ? textIn(message, field) : undefined);
  const event = optional('hook_event_name') ?? BEFORE;
  const callId = optional('tool_use_id');
  if (event !== BEFORE) return agent.outcomes[event] && { callId, outcome: agent.outcomes[event] };

  const tool = textIn(message, 'tool_name');
  const read = Object.hasOwn(agent.tools, tool) ? agent.tools[tool] : undefined;
  if (!read) return undefined;
  const directory = resolve(cwd, optional('cwd') ?? '.');
  const project = env[agent.projectVariable.name];
  return {
    agent: name,
    call: read({ ...(message.tool_input as Fields) }, tool),
    callId,
    session: optional('session_id'),
    directory,
    startedIn: project && existsSync(project) ? project : directory,
    asksItsUser: agent.asksItsUser(message),
  };
}
