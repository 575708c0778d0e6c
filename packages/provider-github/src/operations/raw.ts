import { type Json, type JsonObject, WritError } from '@writ/kernel';
import * as z from 'zod';
import { SECRET_FIELDS } from '../catalogue/secrets.ts';
import * as field from '../table/fields.ts';
import { operation, restOperation } from '../table/row.ts';

type Call = { document: string; variables?: JsonObject };

export const rawOperations = [
  restOperation({
    name: 'api',
    summary: 'Send one request to the REST API',
    effect: 'write',
    raw: true,
    positionals: ['method', 'path'],
    params: () =>
      z
        .object({
          method: field.method(),
          path: field.required('The path below the root of the API, such as /repos/acme/widgets'),
          query: field.object().optional().describe('The query'),
          body: z.unknown().optional().describe('The whole body; or, as text, the field of that name'),
          paginate: field.flag('Follow the pages of a list, and give one list'),
        })
        .catchall(z.unknown())
        .describe('Any other name is a field: of the query for GET, HEAD and DELETE, else of the body'),
    output: z.unknown,
    ...SECRET_FIELDS,
    resource: () => undefined,
    reach: async (params) => ({ actions: await (await rawRequests()).classifyRaw(params as JsonObject) }),
    perform: async (params, { call }) => (await call((await rawRequests()).rawRequest(params as JsonObject))).body,
  }),
  operation(
    { transport: 'graphql', why: 'It is a GraphQL document.' },
    {
      name: 'graphql',
      summary: 'Send one document to the GraphQL API',
      effect: 'write',
      raw: true,
      positionals: ['document'],
      params: () =>
        z
          .object({
            document: field.required('A query or mutation'),
            variables: field.object().optional().describe('Its variables'),
          })
          .catchall(z.unknown())
          .describe('Any other name is a variable'),
      output: field.object,
      resource: () => undefined,
      reach: async (params) => ({ actions: await classify(params as Call) }),
      async perform(params, { call }) {
        const { document, variables, ...pairs } = params as Call;
        const writes = (await classify(params as Call)).some(({ effect }) => effect !== 'read');
        const { typedVariables } = await import('../raw/variables.ts');
        return call({ document, variables: { ...typedVariables(document, pairs), ...variables }, writes });
      },
    },
  ),
];

function rawRequests() {
  return import('../raw/request.ts');
}

async function classify({ document, variables, ...pairs }: Call) {
  // Before a run the document may be still to come, which is not the same as unreadable.
  if (document === undefined) throw new WritError('invalid', 'graphql needs a document');
  const { classifyDocument } = await import('../actions/graphql.ts');
  return classifyDocument(document, { ...(pairs as Record<string, Json>), ...variables });
}
