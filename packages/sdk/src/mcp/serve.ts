import type { Readable, Writable } from 'node:stream';
import type { Toolset } from '@writ/engine-api';
import { createToolHandler, serveTools, type ToolHandler } from '@writ/mcp';
import type { WritOptions } from '../api/options.ts';
import type { Writ } from '../api/writ.ts';

/** Who is at the other end. Whoever it is acts as `agent`. */
export interface McpCaller {
  /** The name for the record. Default: `agent`. */
  readonly by?: string;
  /** The groups that their sign-in supplied. */
  readonly groups?: readonly string[];
  /** Leaves out the tools that plan, start or steer a run. */
  readonly readOnly?: boolean;
}

/** Serves Writ's tools to one client on a pair of streams. `closed` settles when the client has gone. */
export async function serveMcp(
  writ: Writ,
  streams: { readonly input: Readable; readonly output: Writable },
  caller: McpCaller = {},
): Promise<{ readonly closed: Promise<void>; close(): Promise<void> }> {
  // Only here is the client the user's own program. Over HTTP, whoever holds an agent's token could answer.
  return serveTools(await toolset(writ, { ...caller, asksUser: true }), streams);
}

/** The same tools as a `fetch` handler for streamable HTTP. Check the caller and `Origin` before calling it. */
export function createMcpHandler(
  writ: Writ,
  callerOf: (request: Request | undefined) => McpCaller | Promise<McpCaller> = () => ({}),
): Promise<ToolHandler> {
  return createToolHandler(async (request) => toolset(writ, await callerOf(request)));
}

/** How to write a capability, as a `SKILL.md` for coding agents. */
export async function authoringSkill(): Promise<string> {
  return (await import('./guide.ts')).SKILL;
}

/** The variables that Writ needs here, for a client that passes on only those it is told. */
export async function mcpVariables(options: WritOptions = {}): Promise<string[]> {
  return (await import('./variables.ts')).listVariables(options);
}

async function toolset(writ: Writ, caller: McpCaller & { asksUser?: boolean }): Promise<Toolset> {
  return (await import('./toolset.ts')).toolsetFor(writ, caller);
}
