import type { Endpoint, RestReply, RestRequest } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** One request, ready to send. */
export interface Message {
  readonly method: RestRequest['method'];
  readonly url: URL;
  /** The caller's own. The endpoint's are added as it is sent. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Uint8Array | undefined;
  /** Set only while the request is on the endpoint's origin. */
  readonly endpoint: Endpoint | undefined;
  readonly writes: boolean;
  readonly read: RestRequest['read'];
  /** Whether the platform turned the request away without acting on it. */
  refused(reply: RestReply): boolean;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
const DOT_SEGMENT = /(^|[/\\])(\.|%2e){1,2}([/\\]|$)/i;
/** These decide where a request goes and where it ends. */
const FRAMING = ['host', 'content-length', 'transfer-encoding', 'connection', 'keep-alive', 'upgrade', 'expect'];

export function toMessage(request: RestRequest, main: Endpoint | undefined): Message {
  const endpoint = request.server === undefined ? main : onServer(main, request.server);
  const url = locate(request, endpoint);
  const { body, type } = encode(request.body);
  return {
    method: request.method,
    url,
    headers: { ...(type && { 'content-type': type }), ...basicAuth(url), ...checkHeaders(request.headers ?? {}) },
    body,
    endpoint: endpoint && new URL(endpoint.url).origin === url.origin ? endpoint : undefined,
    writes: request.method !== 'GET' && request.method !== 'HEAD',
    read: request.read,
    refused: ({ status }) => status >= 400 && status < 500,
  };
}

/** Names a request in messages. The query is left out, since it may hold a credential. */
export function describe({ method, url }: Message): string {
  return `${method} ${url.origin}${url.pathname}`;
}

/** The headers with their names in lower case, unless one of them could change the shape of the request. */
export function checkHeaders(headers: Readonly<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => {
    const refuse = (why: string) => new WritError('invalid', `the header ${JSON.stringify(name)} ${why}`);
    if (!HEADER_NAME.test(name)) throw refuse('has a name that HTTP does not allow');
    if (!HEADER_VALUE.test(value)) throw refuse('holds a line break or another character that HTTP does not allow');
    if (FRAMING.includes(name.toLowerCase())) throw refuse('is set by Writ and cannot be given');
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

export function parseUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new WritError('invalid', `${JSON.stringify(text)} is not an http or https URL`);
}

function onServer(endpoint: Endpoint | undefined, name: string): Endpoint {
  const url = endpoint?.servers?.[name];
  if (!url) throw new WritError('invalid', `the provider has no server named "${name}"`);
  return { ...endpoint, url };
}

function locate({ url: target, query = {} }: RestRequest, endpoint: Endpoint | undefined): URL {
  const url = parseUrl(endpoint && !/^https?:\/\//i.test(target) ? below(endpoint, target) : target);
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => `${encodeText(name)}=${encodeText(String(each))}`),
  );
  if (pairs.length > 0) url.search = [url.search.slice(1), ...pairs].filter(Boolean).join('&');
  return url;
}

function below(endpoint: Endpoint, target: string): string {
  const [path = ''] = target.split('?');
  // A URL parser drops these characters or resolves these segments, and the request would reach another resource.
  if (DOT_SEGMENT.test(path.trimEnd()) || /[#\\\t\r\n]/.test(path)) {
    throw new WritError('invalid', `the path ${JSON.stringify(path)} holds a dot segment or an unencoded character`);
  }
  return `${endpoint.url.replace(/\/$/, '')}/${target.replace(/^\//, '')}`;
}

function encode(body: RestRequest['body']): { body: Message['body']; type?: string } {
  if (body === undefined) return { body };
  if (typeof body === 'string') return { body, type: 'text/plain; charset=utf-8' };
  if (body instanceof Uint8Array) return { body, type: 'application/octet-stream' };
  return { body: JSON.stringify(body), type: 'application/json' };
}

function basicAuth({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const bytes = `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return { authorization: `Basic ${btoa(bytes)}` };
}

const encodeText = (text: string) => encodeURIComponent(text.toWellFormed());
