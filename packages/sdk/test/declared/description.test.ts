import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const declaring = (content, name = 'tracker') =>
  project({ 'writ.yaml': `providers:\n  ${name}: {openapi: api.yaml}`, 'api.yaml': content });
const withPaths = (paths) => `openapi: 3.0.3\r\npaths: ${paths}\r\n`;
const ONE = withPaths('{/tickets: {get: {}}}');
const names = async ({ writ }) =>
  (await writ.operations({ provider: 'tracker' })).data.operations.map(({ name }) => name);

test.each([
  ['{"openapi": "3.0.3", "paths": {', 'not valid YAML at line 1'],
  ['name: other', 'not OpenAPI 2 or 3'],
  [withPaths('{}'), 'no operations'],
  [withPaths('{/a: {$ref: "#/paths/~1b"}, /b: {$ref: "#/paths/~1a"}}'), '$refs go in a circle'],
  [withPaths('{/a: {get: {parameters: [{$ref: "#/gone"}]}}}'), 'GET /a: the $ref #/gone leads to nothing'],
  [withPaths('{/a: {$ref: "other.yaml#/a"}}'), 'leads to another file'],
  [withPaths('{/a: {get: {parameters: 3}}}'), "GET /a does not have OpenAPI's form"],
  [withPaths('{/../a: {get: {}}}'), 'a path must start with one "/"'],
])('a broken description is refused at its declaration (%#)', async (content, message) => {
  const { error } = await declaring(content).writ.checkConfig();
  expect(error).toMatchObject({ code: 'invalid', message: expect.stringContaining(message), position: { line: 2 } });
});

test('a description past the limit is refused, and stops only what needs it', async () => {
  const { dir, writ, run } = declaring(ONE);
  truncateSync(join(dir, 'api.yaml'), 33 * 1024 * 1024);
  const { error } = await writ.operations({ provider: 'tracker' });
  expect(error).toMatchObject({ code: 'too_large', message: expect.stringContaining('32 MB') });
  expect((await run('steps: [{provider: files, args: read writ.yaml}]')).data.status).toBe('succeeded');
});

test.each(['utf8', 'utf16le'])('a description saved as %s with a byte order mark is read', async (encoding) => {
  const made = declaring('');
  writeFileSync(join(made.dir, 'api.yaml'), `\uFEFF${ONE}`, encoding);
  expect(await names(made)).toEqual(['tracker tickets list']);
});

test('a change to the description shows in the next call', async () => {
  const made = declaring(ONE);
  expect(await names(made)).toEqual(['tracker tickets list']);
  writeFileSync(join(made.dir, 'api.yaml'), withPaths('{/tickets: {post: {}}}'));
  expect(await names(made)).toEqual(['tracker tickets create']);
});

test("a provider cannot take the name of one of Writ's first", async () => {
  expect((await declaring(ONE, 'github').writ.providers()).error.message).toContain('"github" is taken');
});
