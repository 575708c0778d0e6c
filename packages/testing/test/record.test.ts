import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { prepareRecording } from '../src/index.ts';
import { project } from './project.ts';

const FILE = 'capabilities/it.test.yaml';
const CAPABILITY = `
inputs: {url: {}}
steps:
  - {id: pages, for: [a, b], provider: http, args: "get \${inputs.url}/\${item}", retry: {attempts: 2, delay: 1ms}}
  - {set: {first: "\${steps.pages.output[0].body.path}"}}
  - {provider: http, args: "post \${inputs.url}", with: {body: {key: "\${secrets.KEY}", first: "\${vars.first}"}}}
  - {id: echo, script: 'printf %s "$KEY"', env: {KEY: "\${secrets.KEY}"}}
  - {provider: files, args: read absent, continueOnError: true}
outputs: {said: "\${steps.echo.output.stdout}"}
`;

async function record({ writ, cwd }, request, file = FILE) {
  const save = await prepareRecording(writ, { cwd, file, capability: 'it' });
  await save((await writ.run({ capability: 'it', ...request })).data);
  return readFileSync(join(cwd, file), 'utf8');
}

test('a recorded run passes as a test, holds no secret, and fails once the capability writes something else', async () => {
  let seen = 0;
  const server = await loopback(({ path, body }) =>
    path === '/b' && seen++ === 0 ? { status: 404 } : { body: { path, echo: body } },
  );
  const files = { 'capabilities/it.yaml': CAPABILITY, 'writ.yaml': 'secrets: {KEY: {env: MY_KEY}}' };
  const it = project(files, { MY_KEY: 'dummy-value-of-the-key' });
  const text = await record(it, { inputs: { url: server.url } });
  expect(text).toContain('[secret KEY]');
  expect(text).not.toContain('dummy-value-of-the-key');

  const sent = server.requests.length;
  expect(await it.failures()).toEqual([]);
  expect(server.requests).toHaveLength(sent);
  writeFiles(it.cwd, { 'capabilities/it.yaml': CAPABILITY.replace('output[0]', 'output[1]') });
  expect(await it.failures()).toEqual(['writes[0].params.body.first is "/b", and should be "/a"']);
});

test('a failed run is added to the cases that are there, whose comments stay', async () => {
  const before = '# Ours.\ncases:\n  - name: first # by hand\n    stubs: {check: {output: {stdout: ok}}}\n';
  const it = project({
    'capabilities/it.yaml': 'steps: [{id: check, run: echo no, expect: "output.stdout == \'ok\'"}]',
    [FILE]: before,
  });
  expect(await record(it, {})).toContain(before);
  expect(await record(it, {}, 'apart.test.yaml')).toContain('capability: it\n');
  expect(await it.results('it', 'apart.test.yaml')).toMatchObject([
    { failures: [] },
    { failures: [] },
    { failures: [] },
  ]);
});

test.each([
  ['', ''],
  ['cases:\r\n- name: a\r\n  inputs: {code: 007}  # kept\r\n', '\r\n'],
  ['cases:\n    - {name: a} # kept\n', '# next\ninputs: {code: 007}\n'],
  ['cases:\n  - name: a\n    inputs:\n      code: |\n        007\n', 'stubs: {}'],
  ['cases:\n  - name: a', ''],
  ['{cases: [{name: a, inputs: {code: 007}}', ',]}'],
])('a case is added between %j and %j, which stay as they are', async (head, tail) => {
  const capability = 'inputs: {code: {default: "a\\n b\\n\\n"}}\nsteps: [{set: {n: 1}}]';
  const it = project({ 'capabilities/it.yaml': capability, [FILE]: head + tail });
  const text = await record(it, {});
  expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true]);
  expect(await it.results()).toMatchObject(Array(head ? 2 : 1).fill({ failures: [] }));
});

test.each([
  ['folder.test.yaml', 'it is a folder'],
  ['capabilities/it.yaml', 'its name does not end in .test.yaml'],
  ['absent/it.test.yaml', 'its folder is not there'],
  ['capabilities/other.test.yaml', 'it tests another capability'],
])('%s is refused before the run', async (file, cause) => {
  const { writ, cwd } = project({
    'capabilities/it.yaml': 'steps: [{set: {n: 1}}]',
    'capabilities/other.yaml': 'steps: [{set: {n: 1}}]',
    'capabilities/other.test.yaml': 'cases: [{name: a}]',
    'folder.test.yaml/a': '',
  });
  await expect(prepareRecording(writ, { cwd, file, capability: 'it' })).rejects.toThrow(cause);
});

test('a run that waits for the host is not recorded, and says which step', async () => {
  const it = project({ 'capabilities/it.yaml': 'steps: [{id: ask, agent: host, access: read, prompt: Well?}]' });
  await expect(record(it, {})).rejects.toThrow('its step ask has no result yet');
});
