import type { Effect, Operation, OperationContext, RestRequest } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type * as z from 'zod';
import type { Route } from '../table/route.ts';

/** What a provider knows of its platform beyond the description. */
export interface Platform {
  /** The `why` of each operation. */
  readonly why?: string;
  /** With it, `{owner}/{repo}` in a path is the one parameter `repo`, of this schema. */
  repo?(): z.ZodType;
  /** Parameters keep the API's spelling, and the fields inside one are shown in help but not checked. */
  readonly verbatim?: boolean;
  /** Default: GET and HEAD read, DELETE destroys, and the rest write. */
  effectOf?(route: Route): Effect;
  /** Whether this value of a path is sent with its slashes, as a file's path is. Elsewhere they are encoded. */
  keepsSlashes?(route: Route, name: string): boolean;
  /** Sends a request and gives its whole result, in place of the usual paging. */
  send?(
    route: Route,
    request: RestRequest,
    limit: number | undefined,
    context: OperationContext<'rest'>,
  ): Promise<Json>;
  /** More keys for a route's operation, such as its `resource`, `reach` or `recovery`. */
  extend?(route: Route, targetOf: (params: JsonObject) => Target): Partial<Operation<JsonObject, unknown, 'rest'>>;
}

/** An operation's parameters, under the API's own names. */
export interface Target {
  /** Those of the path. */
  readonly values: Readonly<Record<string, string>>;
  readonly body: JsonObject;
}
