import type { RestRequest } from '@writ/engine-api';

/**
 * Types by name. A type is `string`, `integer`, `number`, `boolean`, `object`, `json`, one of those with `[]`,
 * `bytes`, or choices such as `=open|closed`. It is followed by `?` if it takes null, then by `!` if it is required.
 */
export type Types = Readonly<Record<string, string>>;

/** One operation of GitHub's OpenAPI description. */
export interface Route {
  readonly name: string;
  readonly method: RestRequest['method'];
  /** `{name}` stands for one segment, and `{+name}` for a value that may hold slashes. */
  readonly path: string;
  /** It is not on the API's own server. */
  readonly server?: 'uploads';
  /** The path's parameters that are not plain text. */
  readonly ids?: Types;
  readonly query?: Types;
  readonly body?: Types;
  /** The type of a body that has no named fields. */
  readonly data?: string;
  /** It is paged: a page is a list, or holds one by this name. */
  readonly list?: true | string;
  /** The reply is a zip or tar file. */
  readonly archive?: true;
}

export function parseType(type: string): { base: string; nullable: boolean; required: boolean } {
  return { base: type.replace(/\??!?$/, ''), nullable: /\?!?$/.test(type), required: type.endsWith('!') };
}
