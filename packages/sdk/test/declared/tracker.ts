import { loopback } from '@writ/testbed';
import { project } from '../project.ts';

const json = (schema) => ({ content: { 'application/json': { schema } } });
const ticket = { $ref: '#/components/schemas/Ticket' };
const tickets = { type: 'array', items: ticket };
const inQuery = (name, type = 'integer') => ({ name, in: 'query', schema: { type } });
const list = (operationId, parameters, schema = tickets) => ({
  get: { operationId, parameters, responses: { 200: json(schema) } },
});

export const DESCRIPTION = {
  openapi: '3.1.0',
  servers: [{ url: 'https://tracker.invalid' }],
  paths: {
    '/linked': list('tickets/by-link', []),
    '/numbered': list('tickets/by-page', [inQuery('page'), inQuery('per_page')]),
    '/offset': list('tickets/by-offset', [inQuery('offset'), inQuery('limit')]),
    '/cursor': list('tickets/by-cursor', [inQuery('cursor', 'string')], {
      properties: { data: tickets, next_cursor: { type: 'string' } },
    }),
    '/search': { post: { operationId: 'search/tickets' } },
    '/tickets': {
      post: {
        operationId: 'tickets/create',
        summary: 'Open a ticket',
        parameters: [{ name: 'Idempotency-Key', in: 'header', schema: { type: 'string' } }],
        requestBody: json(ticket),
        responses: { 201: json(ticket) },
      },
    },
    '/tickets/{id}': {
      get: { operationId: 'tickets/view', responses: { 200: json(ticket) } },
      delete: { operationId: 'tickets/delete' },
    },
  },
  components: {
    schemas: {
      Ticket: {
        required: ['title'],
        properties: {
          id: { type: 'integer', readOnly: true },
          title: { type: 'string', description: 'One line' },
          owner: { properties: { team: { type: 'string', enum: ['web', 'data'] } } },
          parent: ticket,
        },
      },
    },
  },
};

/** A project that declares `tracker`, and a server that stands for it. */
export async function tracker(handle = () => ({ body: {} }), { effects = '{}', charter = '', files, env } = {}) {
  const { url, requests } = await loopback(handle);
  const made = project(
    {
      'writ.yaml': `providers:\n  tracker: {openapi: api.json, effects: ${effects}}\n${charter}`,
      'api.json': JSON.stringify(DESCRIPTION),
      ...files,
    },
    { env: { WRIT_API_TRACKER_URL: `${url}/v1`, WRIT_API_TRACKER_TOKEN: 'tracker-token-1234', ...env } },
  );
  const call = (operation, ...args) => made.writ.run({ operation: `tracker ${operation}`, args });
  return { ...made, url, requests, call };
}
