import {
  defineOperation,
  defineProvider,
  type Effect,
  type Operation,
  type Provider,
  type RestRequest,
} from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import * as z from 'zod';

const params = () =>
  z.strictObject({
    url: z
      .string()
      .refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), 'must be an http or https URL')
      .describe('An http or https URL'),
    headers: z.record(z.string(), z.string()).optional().describe('Request headers'),
    query: z
      .record(z.string(), z.union([z.string(), z.array(z.string())]))
      .optional()
      .describe('Query parameters, which are encoded for you. A list repeats its name'),
    encoding: z.enum(['base64']).optional().describe("Gives the reply's bytes in base64, instead of as text or JSON"),
  });
const paramsWithBody = () =>
  params().extend({
    body: z.unknown().optional().describe('Text is sent as it is, and any other value as JSON'),
  });
type Params = z.infer<ReturnType<typeof paramsWithBody>>;
const output = () => z.object({ status: z.int(), headers: z.record(z.string(), z.string()), body: z.unknown() });

export const httpProvider: Provider = defineProvider({
  name: 'http',
  summary: 'Requests to any HTTP server',
  resourceForm: () => ({ name: 'HOST/PATH', fewestParts: 2, never: /^\w+:\/\// }),
  operations: [
    request('GET', 'read'),
    request('POST', 'write'),
    request('PUT', 'write'),
    request('PATCH', 'write'),
    request('DELETE', 'destroy'),
  ],
});

function request(method: RestRequest['method'], effect: Effect): Operation {
  return defineOperation<Params, unknown, 'rest'>({
    name: method.toLowerCase(),
    summary: `Send a ${method} request`,
    params: effect === 'read' ? params : paramsWithBody,
    positionals: ['url'],
    output,
    effect,
    transport: 'rest',
    why: 'It is an HTTP request',
    raw: true,
    resource: ({ url }) => {
      const parsed = URL.parse(url);
      return parsed ? resourceOf(parsed) : undefined;
    },
    reach: ({ url, query, body }) => ({ request: { method, url: withQuery(url, query), body } }),
    perform: ({ url, query, headers = {}, body, encoding }, { call }) =>
      call({ method, url: withQuery(url, query), headers, body: body as Json | undefined, read: encoding }),
  });
}

/** Policy judges the very URL that is sent. */
function withQuery(target: string, query: Params['query'] = {}): string {
  const url = new URL(target);
  const encode = (text: string) => encodeURIComponent(text.toWellFormed());
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().map((each) => `${encode(name)}=${encode(each)}`),
  );
  url.search = [url.search.slice(1), ...pairs].filter(Boolean).join('&');
  return url.href;
}

/** One spelling for each address: with no final dot in its host, and no escape that a server reads as a plain letter. */
function resourceOf({ host, pathname }: URL): string {
  const plain = (escaped: string) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped;
  };
  return host.replace(/\.(?=:|$)/, '') + pathname.replace(/%[\da-f]{2}/gi, plain);
}
