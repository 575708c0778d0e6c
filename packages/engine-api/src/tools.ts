import type { JsonObject } from '@writ/kernel';
import type * as z from 'zod';

/** What one MCP server offers. */
export interface Toolset {
  readonly name: string;
  readonly version: string;
  /** Told to the model when it connects. */
  readonly instructions?: string;
  readonly tools: readonly Tool[];
  readonly resources?: readonly ToolResource[];
}

export interface Tool<Input = JsonObject> {
  readonly name: string;
  readonly description: string;
  /** A zod schema is checked before `call`. Plain JSON Schema is only shown, and the tool checks for itself. */
  readonly input: z.ZodType<Input> | JsonObject;
  /** The shape of a result's `data`. */
  readonly output?: z.ZodType | JsonObject;
  /** Hints by which a client decides whether to ask its user first. */
  readonly annotations?: {
    readonly title?: string;
    readonly readOnlyHint?: boolean;
    readonly destructiveHint?: boolean;
    readonly idempotentHint?: boolean;
    readonly openWorldHint?: boolean;
  };
  /** What it throws reaches the model as a tool error, with its code and hint. */
  call(input: Input, context: ToolContext): Promise<ToolResult>;
}

export interface ToolContext {
  /** The client has cancelled the call, or has gone. */
  readonly signal: AbortSignal;
  /** Does nothing unless the client asked for progress. */
  progress(message: string): void;
  /** The client can put a question to its user. */
  readonly canAsk?: boolean;
  /** Set when the call is made again, with the user's answer to the question of that `id`. */
  readonly answer?: { readonly id: string; readonly agreed: boolean } | undefined;
}

export interface ToolResult {
  /** Needed if the tool has an `output`. */
  readonly data?: object;
  /** What the model reads. Default: `data` as JSON. */
  readonly text?: string;
  readonly failed?: boolean;
  /** In place of the result: a yes-or-no question for the client's user. */
  readonly question?: { readonly id: string; readonly message: string; readonly label: string };
}

export interface ToolResource {
  readonly uri: string;
  readonly name: string;
  readonly description: string;
  readonly mimeType: string;
  read(): string | Promise<string>;
}

/** An MCP server on streamable HTTP. It answers only requests that bear the token. */
export type ToolEndpoint = { readonly name: string; readonly url: string; readonly token: string };

/** Serves tools to one agent, until `close`. */
export type ToolHost = (toolset: Toolset) => Promise<ToolEndpoint & { close(): Promise<void> }>;

/** Gives a tool's `call` the type of its input. */
export function defineTool<Input = JsonObject>(tool: Tool<Input>): Tool {
  return tool as unknown as Tool;
}
