import type { Json, JsonObject } from '@writ/kernel';

/** What an operation hands to the engine of its transport, and what it gets back. */
export interface Calls {
  rest(request: RestRequest): Promise<RestReply>;
  /** Returns `data`. A reply with `errors` throws. */
  graphql(request: GraphqlRequest): Promise<JsonObject>;
  command(request: CommandRequest): Promise<CommandReply>;
  file<Kind extends keyof FileReplies>(request: FileRequest & { kind: Kind }): Promise<FileReplies[Kind]>;
}

export type Transport = keyof Calls;

export interface RestRequest {
  readonly method: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** A path below the provider's endpoint, with its segments already encoded, or an absolute URL. */
  readonly url: string;
  /** One of the endpoint's `servers`. */
  readonly server?: string;
  readonly query?: Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** Text and bytes are sent as they are; any other value as JSON. */
  readonly body?: Json | Uint8Array;
  /** Follows `Link: rel="next"` and gives one list as `body`. `items` names the list where a page is an object. */
  readonly pages?: { readonly items?: string; readonly limit?: number; readonly keep?: (item: Json) => boolean };
  /** Statuses of 400 and up to return instead of throwing. */
  readonly accept?: readonly number[];
  /** How to read the reply. Default: JSON if its content type says so, else text. */
  readonly read?: 'text' | 'base64';
}

export interface RestReply {
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Json;
}

export interface GraphqlRequest {
  readonly document: string;
  readonly variables?: JsonObject;
  /** The document holds a mutation. */
  readonly writes: boolean;
}

export interface CommandRequest {
  readonly argv: readonly string[];
  /** Added to the allow-listed environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: string;
  /** Relative to the step's directory. */
  readonly cwd?: string;
  /** Copies the output to the step's log as it arrives. */
  readonly log?: boolean;
}

/** Any exit status is a reply. A program that cannot start, times out or is killed throws. */
export interface CommandReply {
  readonly exitCode: number;
  /** Text over the limit is cut and marked: see `isCut`. */
  readonly stdout: string;
  readonly stderr: string;
  /** Present if the program failed, and gave as its reason something that the sandbox refused. */
  readonly refusal?: { readonly message: string; readonly hint: string };
}

/** Paths are relative to the step's directory. */
export type FileRequest =
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'stat'; readonly path: string; readonly mode?: boolean }
  | { readonly kind: 'list'; readonly path: string; readonly glob?: readonly string[]; readonly recursive?: boolean }
  | { readonly kind: 'write'; readonly files: readonly FileWrite[] }
  | { readonly kind: 'copy' | 'move'; readonly from: string; readonly to: string }
  | { readonly kind: 'delete'; readonly path: string; readonly recursive?: boolean };

export interface FileWrite {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The SHA-256 of the file that this was made from, or null for none. Any other file there throws `conflict`. */
  readonly replaces?: string | null;
  /** Its permission bits, if the file is new. */
  readonly mode?: number | undefined;
}

export interface FileReplies {
  /** Null if there is no such file. */
  read: Uint8Array | null;
  stat: FileEntry | null;
  list: readonly FileEntry[];
  /** Every path is checked before any is written, and each file is replaced atomically. */
  write: null;
  copy: null;
  move: null;
  delete: null;
}

export type FileEntry = {
  readonly path: string;
  readonly type: 'file' | 'directory' | 'link';
  readonly size: number;
  /** Its permission bits, where `stat` was asked for them. */
  readonly mode?: number;
};

export type Environment = Readonly<Record<string, string | undefined>>;
