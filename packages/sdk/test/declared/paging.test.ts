import { expect, test } from 'vitest';
import { tracker } from './tracker.ts';

const ALL = [1, 2, 3, 4, 5].map((id) => ({ id }));
/** The server gives two at a time, whatever size it is asked for. */
const from = (start) => ALL.slice(Number(start), Number(start) + 2);
const after = (start) => (Number(start) + 2 < ALL.length ? Number(start) + 2 : null);
const SERVERS = {
  'by-link': ({ query: { at = 0 } }) => ({
    body: from(at),
    headers: after(at) ? { link: `</v1/linked?at=${after(at)}>; rel="next"` } : {},
  }),
  'by-page': ({ query }) => ({ body: from((query.page - 1) * 2) }),
  'by-offset': ({ query }) => ({ body: from(query.offset) }),
  'by-cursor': ({ query: { cursor = 0 } }) => ({
    body: { data: from(cursor), next_cursor: after(cursor)?.toString() ?? null },
  }),
};

test.each(Object.entries(SERVERS))('a list %s is read to its end, or to its limit', async (name, server) => {
  const { call, requests } = await tracker(server);
  expect((await call(`tickets ${name}`)).data.outputs).toEqual(ALL);
  requests.length = 0;
  expect((await call(`tickets ${name}`, 'limit=3')).data.outputs).toEqual(ALL.slice(0, 3));
  expect(requests).toHaveLength(2);
});

test.each([
  ['repeat', { data: from(0), next_cursor: 'again' }],
  ['not how to ask for them', { data: [{ title: 'No id' }], has_more: true }],
  ['holds no list', { data: 'none' }],
])('a list that cannot be completed is an error: %s', async (message, body) => {
  const { call } = await tracker(() => ({ body }));
  expect((await call('tickets by-cursor')).error.message).toContain(message);
});
