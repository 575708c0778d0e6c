import type { Classified, Operation, RestRequest } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';
import { fieldsOf } from '../rest/body.ts';
import { segmentsOf } from '../rest/path.ts';
import * as field from '../table/fields.ts';
import { restOperation } from '../table/row.ts';

/** What a request does, by its decoded path below the root of the API. Fields that cannot be read are undefined. */
export type RouteClassifier = (
  method: string,
  segments: readonly string[],
  fields: JsonObject | undefined,
) => Promise<Classified[] | undefined>;

/** What a request to the API does, whether it comes from `api` or from the http provider. */
export async function classifyPath(
  classify: RouteClassifier,
  method: string,
  path: string,
  body: unknown,
): Promise<Classified[]> {
  const segments = segmentsOf(path);
  const verb = method.toUpperCase().replace('HEAD', 'GET');
  const query = Object.fromEntries(new URLSearchParams(/\?([^#]*)/.exec(path)?.[1]));
  const sent = fieldsOf(body);
  const isClear = sent && !Object.keys(query).some((name) => name in sent);
  return (
    (segments && (await classify(verb, segments, isClear ? { ...query, ...sent } : undefined))) ?? unknownRequest(verb)
  );
}

export const unknownRequest = (method: string): Classified[] =>
  /^(GET|HEAD)$/i.test(method)
    ? [{ operation: 'api', effect: 'read' }]
    : [{ operation: 'api', effect: 'destroy', unclear: true, detail: 'a request that Writ cannot classify' }];

export const rawOperation = (api: ForgeApi, classify: RouteClassifier): Operation =>
  restOperation(api, {
    name: 'api',
    summary: 'Send one request to the REST API',
    effect: 'write',
    raw: true,
    positionals: ['method', 'path'],
    params: () =>
      z.strictObject({
        method: field.method(),
        path: z
          .string()
          .regex(/^\/(?!\/)/, 'must start with one "/"')
          .describe('The path below the root of the API, such as /version'),
        body: field.object().optional().describe('The fields, sent as JSON'),
      }),
    output: z.unknown,
    resource: () => undefined,
    async reach({ method, path, body }) {
      if (!method || !path) throw new WritError('invalid', 'api needs a method and a path');
      return { actions: await classifyPath(classify, method, path, body) };
    },
    perform: async ({ method, path, body }, { call }) =>
      (await call({ method: method.toUpperCase() as RestRequest['method'], url: path, body: body as Json })).body,
  });
