import { expect, test } from 'vitest';
import { DESCRIPTION, tracker } from './tracker.ts';

const described = (more) => ({ 'api.json': JSON.stringify({ ...DESCRIPTION, ...more }) });
const NOTE = { properties: { text: { type: 'string' }, pinned: { type: 'boolean' } } };
const FIELDS = Object.entries(NOTE.properties).map(([name, schema]) => ({ name, in: 'formData', ...schema }));
const posting = (operation) => ({ paths: { '/notes': { post: { operationId: 'notes/add', ...operation } } } });

const FORMS = {
  3: (type) => described(posting({ requestBody: { content: { [type]: { schema: NOTE } } } })),
  2: (type) => described({ openapi: undefined, swagger: '2.0', ...posting({ consumes: [type], parameters: FIELDS }) }),
};

test.each([
  [3, 'application/x-www-form-urlencoded'],
  [3, 'multipart/form-data'],
  [2, 'application/x-www-form-urlencoded'],
  [2, 'multipart/form-data'],
])('OpenAPI %i: the fields of %s arrive as they were given', async (version, type) => {
  const { call, requests } = await tracker(undefined, { files: FORMS[version](type) });
  const text = 'a&b=c + "é" %20';
  expect((await call('notes add', `text=${text}`, 'pinned=true')).error).toBeNull();
  const [{ body, headers }] = requests;
  expect(headers['content-type']).toContain(type);
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
  expect(Object.fromEntries(form)).toEqual({ text, pinned: 'true' });
});

test('a user and a password are sent as a basic login, and are masked in a reply', async () => {
  const env = { WRIT_API_TRACKER_TOKEN: '', WRIT_API_TRACKER_USER: 'ops', WRIT_API_TRACKER_PASSWORD: 'pass:wörd-1234' };
  const { call, requests } = await tracker(({ headers }) => ({ body: { title: headers.authorization } }), { env });
  const reply = await call('tickets view', '1');
  const login = Buffer.from('ops:pass:wörd-1234').toString('base64');
  expect(requests[0].headers.authorization).toBe(`Basic ${login}`);
  expect(reply.data.outputs.title).toMatch(/^Basic \[secret /);
});

test('an API key goes in the header that the description names, and never in a query', async () => {
  const keyed = (where) => {
    const securitySchemes = { key: { type: 'apiKey', in: where, name: 'X-Key' } };
    return tracker(undefined, { files: described({ components: { ...DESCRIPTION.components, securitySchemes } }) });
  };
  const [header, query] = [await keyed('header'), await keyed('query')];
  await header.call('tickets view', '1');
  expect(header.requests[0].headers['x-key']).toBe('tracker-token-1234');
  expect(header.requests[0].headers.authorization).toBeUndefined();
  expect((await query.call('tickets view', '1')).error.message).toContain('only in a header');
  expect(query.requests).toEqual([]);
});
