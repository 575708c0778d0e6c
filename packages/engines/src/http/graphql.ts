import type { Engine, RestReply } from '@writ/engine-api';
import { isObject, type Json, type JsonObject, WritError } from '@writ/kernel';
import { describe, type Message, toMessage } from './message.ts';
import type { Network } from './network.ts';
import { resolve } from './redirect.ts';

/** By an error's `type` or `extensions.code`. */
const CODES = new Map<Json | undefined, string>([
  ['NOT_FOUND', 'not_found'],
  ['FORBIDDEN', 'forbidden'],
  ['INSUFFICIENT_SCOPES', 'forbidden'],
  ['UNAUTHENTICATED', 'unauthorized'],
  ['UNPROCESSABLE', 'unprocessable'],
  ['RATE_LIMITED', 'rate_limited'],
  ['INTERNAL', 'server_error'],
  ['INTERNAL_SERVER_ERROR', 'server_error'],
  ['SERVICE_UNAVAILABLE', 'server_error'],
]);

export function createGraphqlEngine(network: Network): Engine<'graphql'> {
  return {
    bind:
      (context) =>
      async ({ document, variables = {}, writes }) => {
        const endpoint = context.connection.graphql;
        if (!endpoint) throw new WritError('invalid', 'this provider has no GraphQL endpoint');
        const post = toMessage({ method: 'POST', url: endpoint.url, body: { query: document, variables } }, endpoint);
        const message = { ...post, writes, refused: (reply: RestReply) => post.refused(reply) || didNothing(reply) };
        return dataOf((await resolve(network, message, context)).reply, message);
      },
  };
}

function didNothing({ status, body }: RestReply): boolean {
  return status < 300 && isObject(body) && errorsOf(body).length > 0 && !body.data;
}

function dataOf({ body }: RestReply, message: Message): JsonObject {
  const result = isObject(body) ? body : {};
  const failures = errorsOf(result).map((error) => failureOf(error, message));
  const [first] = failures;
  if (first) {
    const words = failures.map((failure) => failure.message).join('; ');
    throw new WritError(first.code, `${describe(message)} answered with errors: ${words}`, {
      ...(failures.length > 1 && { failures }),
      retryable: first.code === 'rate_limited' || first.code === 'server_error',
      outcomeUnknown: message.writes && failures.some(({ code }) => code === 'server_error'),
      output: result,
    });
  }
  if (isObject(result.data)) return result.data;
  throw new WritError('request_failed', `the reply to ${describe(message)} is not a GraphQL result`, {
    outcomeUnknown: message.writes,
  });
}

function failureOf(error: JsonObject, { endpoint }: Message): { code: string; message: string } {
  const message = typeof error.message === 'string' ? error.message : JSON.stringify(error);
  const code = CODES.get(error.type ?? (isObject(error.extensions) ? error.extensions.code : null));
  return { code: code ?? (endpoint?.brokeDown?.(message) ? 'server_error' : 'request_failed'), message };
}

function errorsOf({ errors }: JsonObject): JsonObject[] {
  return [errors ?? []].flat().map((error) => (isObject(error) ? error : { message: error }));
}
