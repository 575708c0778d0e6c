import { defineOperation, logFilter, logParams } from '@writ/engine-api';
import { parseDuration } from '@writ/kernel';
import * as z from 'zod';
import { listObjects, readObject } from '../objects/api.ts';
import { mustFindKind } from '../objects/discovery.ts';
import { apiVersionOf, NO_NAMESPACE } from '../objects/kinds.ts';
import { collectionPath } from '../objects/paths.ts';
import { shown } from '../objects/show.ts';
import { locate, placeParams, resourceOf, targetParams, viaApi } from '../objects/target.ts';
import { duration, kubeObject } from './shapes.ts';

export const get = defineOperation({
  name: 'get',
  summary: 'Read one object, or null if there is none',
  params: () => z.strictObject(targetParams()),
  positionals: ['kind', 'name'],
  output: () => kubeObject().nullable(),
  effect: 'read',
  ...viaApi,
  resource: (params) => resourceOf(params),
  async perform(params, { call }) {
    const object = await readObject(call, (await locate(call, params)).path);
    return object && shown(object);
  },
});

export const list = defineOperation({
  name: 'list',
  summary: 'List the objects of one kind',
  params: () =>
    z.strictObject({
      kind: z
        .string()
        .regex(/^[^/]+$/, 'must be a kind, with no name')
        .describe('A kind, its plural or its short name'),
      selector: z.string().optional().describe('A label selector, such as app=web,tier!=cache'),
      fieldSelector: z.string().optional().describe('Such as status.phase=Running'),
      allNamespaces: z.boolean().optional().describe('Look in every namespace'),
      limit: z.int().positive().optional().describe('At most this many'),
      ...placeParams(),
    }),
  positionals: ['kind'],
  output: () => z.array(kubeObject()),
  effect: 'read',
  ...viaApi,
  resource: (params) =>
    params.allNamespaces && params.namespace !== NO_NAMESPACE ? undefined : resourceOf({ ...params, name: '*' }),
  async perform({ kind: word, namespace = 'default', allNamespaces, selector, fieldSelector, limit }, { call }) {
    const kind = await mustFindKind(call, word);
    const url = collectionPath(kind, allNamespaces ? undefined : namespace);
    const objects = await listObjects(call, url, { labelSelector: selector, fieldSelector }, limit);
    return objects.map((object) => shown({ ...object, apiVersion: apiVersionOf(kind), kind: kind.kind }));
  },
});

export const logs = defineOperation({
  name: 'logs',
  summary: "Read a container's log",
  params: () =>
    z.strictObject({
      pod: z
        .string()
        .regex(/^[^/]+$/, "must be a pod's name")
        .describe("The pod's name"),
      container: z.string().optional().describe('Needed if the pod has several'),
      ...logParams(),
      since: duration.optional().describe('Only lines newer than this, such as 10m'),
      previous: z.boolean().optional().describe("The log from before the container's last restart"),
      ...placeParams(),
    }),
  positionals: ['pod'],
  output: () => z.object({ text: z.string() }),
  effect: 'read',
  ...viaApi,
  resource: (params) => resourceOf({ ...params, kind: 'pod', name: params.pod }),
  async perform({ pod, namespace, container, tail, grep, since = '', previous }, context) {
    const { call } = context;
    // The cluster can cut the log itself, unless the lines are to be counted after grep.
    const [tailLines, wanted] =
      grep === undefined ? [tail, String] : [undefined, await logFilter({ tail, grep }, context)];
    const { path } = await locate(call, { kind: 'pod', name: pod, namespace });
    const sinceSeconds = Math.ceil((parseDuration(since) ?? 0) / 1000) || undefined;
    const query = { container, tailLines, sinceSeconds, previous };
    return { text: wanted((await call({ method: 'GET', url: `${path}/log`, query, read: 'text' })).body as string) };
  },
});
