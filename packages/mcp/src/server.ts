import {
  acceptedContent,
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Tool, ToolContext, ToolResult, Toolset } from '@writ/engine-api';
import { didYouMean, type JsonObject, toErrorData, WritError } from '@writ/kernel';
import * as z from 'zod';

/** The protocol asks for a bound, and a run can start thousands of steps in a second. */
const MOST_NOTICES_A_SECOND = 20;
const LOOK_AROUND = /\(\?<?[=!]/;

/** The official SDK's server for one connection. */
export function createServer({ name, version, instructions, tools, resources }: Toolset): Server {
  const server = new Server(
    { name, version },
    { instructions, capabilities: { tools: {}, ...(resources && { resources: {} }) } },
  );
  server.setRequestHandler('tools/list', () => ({ tools: tools.map(listing) }));
  server.setRequestHandler('tools/call', ({ params }, context) => {
    const tool = tools.find((each) => each.name === params.name);
    if (tool) return call(tool, params.arguments ?? {}, { ...toolContext(context), ...asking(server, context) });
    const likely = didYouMean(
      params.name,
      tools.map((each) => each.name),
    );
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `there is no tool "${params.name}". ${likely ?? ''}`.trim(),
    );
  });
  if (!resources) return server;
  server.setRequestHandler('resources/list', () => ({ resources: resources.map(({ read: _, ...listed }) => listed) }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
    const resource = resources.find((each) => each.uri === uri);
    if (!resource) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: resource.mimeType, text: await resource.read() }] };
  });
  return server;
}

function listing({ name, description, input, output, annotations }: Tool): ListedTool {
  return {
    name,
    description,
    inputSchema: jsonSchema(input, 'input'),
    outputSchema: output && jsonSchema(output, 'output'),
    annotations,
  };
}

function jsonSchema(schema: z.ZodType | JsonObject, io: 'input' | 'output') {
  const { $schema: _, ...rest } =
    schema instanceof z.ZodType ? z.toJSONSchema(schema, { io, unrepresentable: 'any' }) : schema;
  return JSON.parse(JSON.stringify({ ...rest, type: 'object' }, withoutLookArounds)) as ListedTool['inputSchema'];
}

/** Some model APIs refuse every request whose tools hold such a pattern. A call is still checked against it. */
function withoutLookArounds(key: string, value: unknown): unknown {
  return key === 'pattern' && typeof value === 'string' && LOOK_AROUND.test(value) ? undefined : value;
}

/** A failure is a result and no protocol error, so that the model reads it and can do better. */
async function call(tool: Tool, input: unknown, context: ToolContext): Promise<CallToolResult | InputRequiredResult> {
  try {
    const {
      data,
      text = JSON.stringify(data ?? {}),
      failed,
      question,
    } = await tool.call(checked(tool, input), context);
    if (question) return elicit(question);
    return {
      content: [{ type: 'text', text }],
      structuredContent: data && { ...data },
      ...(failed && { isError: true }),
    };
  } catch (error) {
    const { code, message, hint } = toErrorData(error);
    return { content: [{ type: 'text', text: `${code}: ${message}${hint ? `\n${hint}` : ''}` }], isError: true };
  }
}

function elicit({ id, message, label }: NonNullable<ToolResult['question']>): InputRequiredResult {
  const agreed = { type: 'boolean', title: label } as const;
  const form = inputRequired.elicit({
    message,
    requestedSchema: { type: 'object', properties: { agreed }, required: ['agreed'] },
  });
  return inputRequired({ inputRequests: { form }, requestState: id });
}

/** Older clients state their capabilities once, and newer ones with each request. */
function asking(server: Server, { mcpReq }: ServerContext): Pick<ToolContext, 'canAsk' | 'answer'> {
  const stated = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  const { elicitation } = stated ?? server.getClientCapabilities() ?? {};
  const id = mcpReq.requestState<string>();
  const agreed = acceptedContent(mcpReq.inputResponses, 'form')?.agreed === true;
  return { canAsk: !!elicitation && (!!elicitation.form || !elicitation.url), answer: id ? { id, agreed } : undefined };
}

function checked({ input: schema }: Tool, input: unknown): JsonObject {
  if (!(schema instanceof z.ZodType)) return input as JsonObject;
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new WritError('invalid', z.prettifyError(parsed.error));
  return parsed.data;
}

function toolContext({ mcpReq }: ServerContext): ToolContext {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  let sentAt: number[] = [];
  return {
    signal: mcpReq.signal,
    progress(message) {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++progress, message };
      const now = performance.now();
      sentAt = sentAt.filter((time) => now - time < 1000);
      if (sentAt.length === MOST_NOTICES_A_SECOND) return;
      sentAt.push(now);
      // A client that has gone misses nothing that the result would not tell it.
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
    },
  };
}
