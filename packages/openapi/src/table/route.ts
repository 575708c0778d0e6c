import type { RestRequest } from '@writ/engine-api';

/**
 * Types by name. A type is `string`, `integer`, `number`, `boolean`, `object`, `json`, `bytes`, `#NAME` for one of the
 * table's shapes, one of those with `[]`, or choices such as `=open|closed`. It is followed by `?` if it takes null,
 * then by `!` if it is required.
 */
export type Types = Readonly<Record<string, string>>;

/** All that Writ keeps of a description. It is plain JSON. */
export interface Table {
  readonly routes: readonly Route[];
  /** The fields of each kind of object. */
  readonly shapes: Readonly<Record<string, Types>>;
  /** Where a token goes, if not in `Authorization`. */
  readonly apiKey?: { readonly in: string; readonly name: string };
  /** What an OpenAPI 2 description puts before every path. */
  readonly basePath?: string;
}

/** One operation of a description. */
export interface Route {
  readonly name: string;
  readonly method: RestRequest['method'];
  /** `{name}` stands for a value within one segment, and `{+name}` for one that may hold slashes. */
  readonly path: string;
  /** One of the endpoint's `servers`. It is never taken from a description. */
  readonly server?: string;
  /** The path's parameters that are not plain text. */
  readonly ids?: Types;
  readonly query?: Types;
  /** What stands between the items of a list in the query. Without it the name is repeated. */
  readonly separators?: Readonly<Record<string, string>>;
  readonly headers?: Types;
  readonly body?: Types;
  /** The type of a body that has no named fields. */
  readonly data?: string;
  /** The body's content type, unless it is named fields as JSON. */
  readonly media?: string;
  /** The type of the result: for a list, of all its pages together. */
  readonly output?: string;
  /** It gives a list: a page is one, or holds one by this name. */
  readonly list?: true | string;
  /** How to ask for the next page, where no link leads to it. */
  readonly paging?: Paging;
  /** The header that makes a second copy of a write harmless. */
  readonly idempotency?: { readonly header: string; readonly uuid?: true };
  /** The reply is a file, such as a zip. */
  readonly binary?: true;
  /** The description's own words, for the operation and for its parameters. */
  readonly summary?: string;
  readonly help?: Readonly<Record<string, string>>;
}

export interface Paging {
  readonly by: 'page' | 'offset' | 'cursor';
  /** The query's parameter that says where a page starts. */
  readonly name: string;
  /** The number of the first page, if it is not 1. */
  readonly first?: number;
  /** The query's parameter for a page's size, and the most to ask for. */
  readonly size?: { readonly name: string; readonly most: number };
}

export function parseType(type: string): { base: string; nullable: boolean; required: boolean } {
  return { base: type.replace(/\??!?$/, ''), nullable: /\?!?$/.test(type), required: type.endsWith('!') };
}

/** A name without its spelling: `page_token`, `pageToken` and `page[token]` are all `pagetoken`. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
