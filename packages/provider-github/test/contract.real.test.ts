import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { findRoute } from '../src/actions/request.ts';
import { githubProvider } from '../src/index.ts';
import { prepare, TOUR } from './support/tour.ts';
import { world } from './support/world.ts';

const source = process.env.GITHUB_OPENAPI;
if (!source) throw new Error('GITHUB_OPENAPI must name api.github.com.json from @octokit/openapi. See .ci/install.');
const { paths, components } = JSON.parse(readFileSync(source, 'utf8'), forAjv);
const described = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
);

const options = { strict: false, validateFormats: false, validateSchema: false, logger: false };
const [ofJson, ofText] = [new Ajv(options), new Ajv({ ...options, coerceTypes: true })];
for (const ajv of [ofJson, ofText]) ajv.addSchema({ components: { schemas: components.schemas } }, 'github');

/** Ajv refuses `nullable` where there is no `type`, and finds the shared schemas under a name of their own. */
function forAjv(key, value) {
  if (key === '$ref' && typeof value === 'string') return `github${value}`;
  if (value?.nullable === true && !value.type) delete value.nullable;
  return value;
}

function check(ajv, schema, value) {
  const validate = ajv.compile(schema);
  return validate(value) ? [] : [ajv.errorsText(validate.errors)];
}

/** GitHub's schemas allow any field, which would let a misspelled one pass. */
const closed = (schema) =>
  schema.oneOf && !schema.properties ? { oneOf: schema.oneOf.map(closed) } : { ...schema, additionalProperties: false };

function faultsOf({ method, path, query, body }) {
  const match = findRoute(method, path);
  const operation = described.find(({ operationId }) => operationId === match?.route.name.replace(' ', '/'));
  if (operation?.method !== method.toLowerCase()) return ['no such route'];

  const parameters = (operation.parameters ?? []).map((each) =>
    each.$ref ? components.parameters[each.$ref.split('/').pop()] : each,
  );
  const inQuery = parameters.filter((each) => each.in === 'query');
  const properties = Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema]));
  const required = inQuery.filter((each) => each.required).map(({ name }) => name);
  const queryFaults = check(
    ofText,
    { type: 'object', properties, required, additionalProperties: false },
    { ...query },
  );

  const schema = operation.requestBody?.content['application/json'].schema;
  if (!body) return [...queryFaults, ...(operation.requestBody?.required ? ['no body'] : [])];
  return [...queryFaults, ...(schema ? check(ofJson, closed(schema), body) : ['a body'])];
}

test("the requests of every written operation, and of its probe, fit GitHub's description", async () => {
  const github = await world();
  await prepare(github);
  for (const [name, params] of TOUR) {
    const step = await github.begin(name, params);
    await step.perform();
    if (githubProvider.operations.find((each) => each.name === name).recovery?.find) await step.find();
  }
  const requests = github.requests.filter(({ path }) => path !== '/graphql');
  expect(requests.length).toBeGreaterThan(TOUR.length);
  expect(requests.flatMap((each) => faultsOf(each).map((fault) => `${each.method} ${each.path}: ${fault}`))).toEqual(
    [],
  );
});

test.each([
  ['an unknown route', { method: 'POST', path: '/repos/a/b/isues', body: { title: 'x' } }],
  ['an unknown field', { method: 'POST', path: '/repos/a/b/issues', body: { title: 'x', text: 'y' } }],
  ['a missing field', { method: 'POST', path: '/repos/a/b/issues', body: { body: 'y' } }],
  ['a wrong choice', { method: 'GET', path: '/repos/a/b/issues', query: { state: 'merged' } }],
])('the check notices %s', (_, request) => {
  expect(faultsOf(request)).toHaveLength(1);
});

test('the catalogue has every operation, and each DELETE is destroy', async () => {
  const effects = new Map((await githubProvider.catalogue()).entries.map(({ name, effect }) => [name, effect]));
  const failing = (wanted) =>
    described
      .filter((each) => !wanted(each, effects.get(each.operationId.replace('/', ' '))))
      .map((each) => each.operationId);
  expect(failing((_, effect) => effect)).toEqual([]);
  expect(
    failing(({ method, path }, effect) => effect === 'destroy' || (method !== 'delete' && !path.endsWith('/transfer'))),
  ).toEqual([]);
});

test('the generated table is what the script makes of the description', () => {
  const output = scratch();
  execFileSync(process.execPath, [join(import.meta.dirname, '../scripts/generate-routes.ts'), source, output]);
  for (const file of ['routes.ts', 'shapes.ts']) {
    expect(readFileSync(join(output, file), 'utf8')).toBe(
      readFileSync(join(import.meta.dirname, '../src/generated', file), 'utf8'),
    );
  }
});
