import { expect, test } from 'vitest';
import { readDescription } from '../src/index.ts';

const read = (paths, more = {}) => readDescription({ openapi: '3.1.0', paths, ...more });
const routeOf = (operation, path = '/notes') => read({ [path]: { get: operation } }).routes[0];
const query = (name, schema = { type: 'string' }, more = {}) => ({ name, in: 'query', schema, ...more });
const giving = (schema) => ({ responses: { 200: { content: { 'application/json': { schema } } } } });
const TEXTS = { type: 'array', items: { type: 'string' } };

test.each([
  [{ operationId: 'issues/list-for-repo' }, '/x', 'issues list-for-repo'],
  [{ operationId: 'repoListBranches', tags: ['repository'] }, '/x', 'repository list-branches'],
  [{ operationId: 'listSSHKeys', tags: ['User accounts'] }, '/x', 'user-accounts list-ssh-keys'],
  [{}, '/api/v2/notes/{id}/labels', 'notes list-labels'],
])('%j at %s is named "%s"', (operation, path, name) => {
  expect(routeOf(operation, path).name).toBe(name);
});

test('of two operations with one name, neither keeps it, whichever comes first', () => {
  const item = { get: { operationId: 'notes/find' } };
  const names = (paths) => read(paths).routes.map(({ name }) => name);
  expect(names({ '/a': item, '/b': item })).toEqual(['notes find-get-a', 'notes find-get-b']);
  expect(names({ '/b': item, '/a': item })).toEqual(['notes find-get-b', 'notes find-get-a']);
});

test("an operation's parameter replaces its path's, and headers that Writ sets are no parameters", () => {
  const headers = ['Authorization', 'X-HTTP-Method-Override', 'X-Team'].map((name) =>
    query(name, undefined, { in: 'header' }),
  );
  const parameters = [
    query('age', { type: 'integer' }, { required: true }),
    query('tags', TEXTS, { explode: false }),
    ...headers,
  ];
  const [route] = read({ '/notes': { parameters: [query('age')], get: { parameters } } }).routes;
  expect(route).toMatchObject({ query: { age: 'integer!', tags: 'string[]' }, separators: { tags: ',' } });
  expect(route.headers).toEqual({ 'X-Team': 'string' });
});

test.each([
  [[query('page', { type: 'integer', minimum: 0 })], { by: 'page', name: 'page', first: 0 }],
  [
    [query('pageToken'), query('limit', { maximum: 20 })],
    { by: 'cursor', name: 'pageToken', size: { name: 'limit', most: 20 } },
  ],
  [[query('start_at', { type: 'integer' })], { by: 'offset', name: 'start_at' }],
  [[query('after', { type: 'string', format: 'date-time' })], undefined],
])('paging is told from the parameters: %j', (parameters, paging) => {
  expect(routeOf({ parameters, ...giving(TEXTS) }).paging).toEqual(paging);
});

test('an object that holds a list is a page only if there is a way to the next one', () => {
  const reply = giving({ type: 'object', properties: { total: { type: 'integer' }, names: TEXTS } });
  expect(routeOf({ ...reply, parameters: [query('page')] })).toMatchObject({ list: 'names', output: 'string[]' });
  expect(routeOf(reply).list).toBeUndefined();
});

test('a schema may hold itself', () => {
  const note = { $ref: '#/components/schemas/Note' };
  const schemas = { Note: { type: 'object', properties: { replies: { type: 'array', items: note } } } };
  const { routes, shapes } = read({ '/note': { get: giving(note) } }, { components: { schemas } });
  const { output } = routes[0];
  expect(shapes[output.slice(1)]).toEqual({ replies: `${output}[]` });
});

test("the description's words are kept only on request, as one line that is safe for a terminal", () => {
  const description = { openapi: '3.0.3', paths: { '/a': { get: { summary: 'List\u001b notes. Then more.' } } } };
  expect(JSON.stringify(readDescription(description))).not.toContain('List');
  expect(readDescription(description, { prose: true }).routes[0].summary).toBe('List  notes');
});

test.each([
  [{}, 'it has no operations'],
  [{ '//elsewhere.example/a': { get: {} } }, 'a path must start with one "/"'],
  [{ '/a/%2e%2e/b': { get: {} } }, 'a path must start with one "/"'],
  [
    { '/a': { get: { parameters: [{ $ref: 'other.yaml#/p' }] } } },
    'GET /a: the $ref other.yaml#/p leads to another file',
  ],
  [{ '/a': { get: { parameters: [{ $ref: '#/constructor' }] } } }, 'leads to nothing'],
  [{ '/a': { get: { parameters: 7 } } }, "GET /a does not have OpenAPI's form"],
])('%j is refused', (paths, message) => {
  expect(() => read(paths)).toThrow(message);
});
