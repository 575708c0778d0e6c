import type * as z from 'zod';
import type { Exchange } from '../context.ts';
import type { Access } from '../guards/access.ts';

/** One address of the API. The server and its OpenAPI document are both made from a list of these. */
export interface Route {
  /** Its `operationId`. */
  readonly name: string;
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly summary: string;
  readonly access: Access;
  /** Its path's parameters, and its query or body. */
  readonly request: z.ZodObject;
  /** The request headers that it reads, and what each means. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly reply: z.ZodType | 'events';
  /** The status of a reply that is ok. Default: 200. */
  readonly status?: 202;
  handle(c: Exchange): Response | Promise<Response>;
}
