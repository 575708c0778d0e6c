import type { Environment } from '@writ/engine-api';
import type { Call } from '../model/call.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** One coding agent's hooks. */
export interface Agent {
  readonly title: string;
  /** How to read the input of each tool that the guard judges. */
  readonly tools: Readonly<Record<string, (input: Fields, tool: string) => Call>>;
  /** The events that follow a call, with what each says of it. */
  readonly outcomes: Readonly<Record<string, 'ran' | 'failed'>>;
  /** Whether an `ask` would be put to a person, and would not simply run. */
  asksItsUser(message: Fields): boolean;
  /** The variable that names the session's project, which a call may have left. An agent's own, or set by the hook. */
  readonly projectVariable: { readonly name: string; readonly setBy: 'agent' | 'hook' };
  /** The folder of its settings within a project. */
  readonly projectFolder: string;
  userFolder(env: Environment): string;
  /** The files there that can hold hooks. The guard takes the first that git does not track. */
  readonly hookFiles: readonly [string, ...string[]];
  /** The other files there that can turn hooks off. */
  readonly otherFiles: readonly string[];
  /** The folder of its skills, in a project or for the user. */
  skills(project: string | undefined, env: Environment): string;
}

export const BEFORE = 'PreToolUse';

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === 'string') return value;
  throw new Error(`the hook's input has no text in "${name}"`);
}

export const shellCall = (input: Fields): Call => ({ line: textIn(input, 'command') });

/** Both agents read this answer. It is never `allow`, which would skip their own permissions. */
export function answerText(permissionDecision: 'ask' | 'deny', permissionDecisionReason: string): string {
  const hookSpecificOutput = { hookEventName: BEFORE, permissionDecision, permissionDecisionReason };
  return `${JSON.stringify({ hookSpecificOutput })}\n`;
}
