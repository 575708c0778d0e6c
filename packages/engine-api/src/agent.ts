import type { Json, JsonObject } from '@writ/kernel';
import type { Environment } from './invocation.ts';
import type { Spawn } from './spawn.ts';
import type { ToolEndpoint } from './tools.ts';

export type AgentFeature = 'edit' | 'mcp' | 'hooks' | 'resume' | 'cost';
export type Tier = 'fast' | 'standard' | 'reasoning';

/** Translates one coding agent's protocol. It chooses nothing and judges nothing. */
export interface AgentAdapter {
  readonly name: string;
  /** How its program is started. With one, an agent of this name exists without a line in the charter. */
  readonly command?: readonly string[];
  /** Sentences for hints: how to install the program, and how to log in. */
  readonly help?: { readonly install: string; readonly login: string };
  readonly features: readonly AgentFeature[];
  readonly family?: ModelFamily;
  /** What its login needs from the user's machine. It gets nothing else. */
  footprint?(env: Environment): Footprint;
  /**
   * Says in a few words how it is logged in, with no call to a model. Throws `agent_logged_out` if it is not.
   * It gets the environment that a turn would.
   */
  checkLogin?(program: AgentProgram): Promise<string>;
  /** Sends one prompt and waits for the answer. Throws a WritError with one of the `AgentFailure` codes. */
  turn(turn: AgentTurn): Promise<AgentReply>;
}

/** One vendor's models. `match` holds patterns, in which `*` stands for any text. */
export type ModelFamily = { readonly name: string; readonly match: readonly string[] } & {
  readonly [T in Tier]?: string;
};

export interface Footprint {
  /** Variables that it is given, if they are set. */
  readonly variables: readonly string[];
  /** Like `variables`, and their values are kept out of every record. */
  readonly secretVariables: readonly string[];
  /** Where its model is: `host`, `host:port` or `*.domain`. */
  readonly hosts: readonly string[];
  /** Where it keeps its login and conversations. It may write there, and no other program may read there. */
  readonly state: readonly string[];
  /** Its settings, which stay read-only: the user's own next session would run what they name. Folders end in `/`. */
  readonly settings: readonly string[];
  /** Files and folders that its login reads, and that the sandbox would otherwise hide, such as a cloud's. */
  readonly read?: readonly string[];
}

export interface AgentTurn {
  readonly command: readonly string[];
  readonly cwd: string;
  /** The program's whole environment, to which the adapter may add. */
  readonly env: Readonly<Record<string, string>>;
  readonly prompt: string;
  readonly access: 'read' | 'edit';
  /** `spawn` confines the program, so the agent need not confine itself. */
  readonly sandboxed: boolean;
  /** Default: the agent's own. */
  readonly model?: string;
  /** The prompt already asks for this shape, and the caller checks it. */
  readonly schema?: JsonObject;
  /** The `session` of an earlier reply, whose conversation this turn continues. */
  readonly session?: JsonObject;
  readonly tools?: ToolEndpoint;
  /** Stops the program. The turn then rejects with the signal's reason. */
  readonly signal: AbortSignal;
  readonly spawn: Spawn;
  emit(event: AgentEvent): void;
}

/** An agent's program, and how to start it. */
export type AgentProgram = Pick<AgentTurn, 'command' | 'cwd' | 'env' | 'signal' | 'spawn'>;

export type AgentEvent =
  /** What the agent says. Chunks are joined as they are. */
  | { readonly type: 'text'; readonly text: string }
  /** It uses a tool, which counts as having done something. */
  | { readonly type: 'tool'; readonly summary: string }
  | { readonly type: 'notice'; readonly text: string }
  /** What this turn has used so far. It replaces the last report, and is sent for a turn that fails too. */
  | { readonly type: 'usage'; readonly usage: Usage }
  /** It has given its answer, and has nothing left to do but exit. */
  | { readonly type: 'answered' };

/** Input tokens include cached ones. What the agent does not report is null, never zero. */
export type Usage = {
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  readonly usd: number | null;
};

/** All of it is the agent's claim. */
export interface AgentReply {
  readonly text: string;
  /** Its answer to `schema`, where the protocol carries one apart from the text. */
  readonly data?: Json;
  readonly model?: string;
  /** All that the adapter needs to continue the conversation. It is journaled. */
  readonly session?: JsonObject;
}

export type AgentFailure =
  'agent_missing' | 'agent_logged_out' | 'agent_rate_limited' | 'agent_lost' | 'agent_silent' | 'agent_failed';

export function defineAgentAdapter(adapter: AgentAdapter): AgentAdapter {
  return adapter;
}
