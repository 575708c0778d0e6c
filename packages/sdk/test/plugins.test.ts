import { readFileSync } from 'node:fs';
import { cleanEnv, loopback, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { createWrit } from '../src/index.ts';

const ZOD = `import * as z from '${import.meta.resolve('zod')}';`;
const provider = (name, row = '', more = '') => `{
  name: '${name}', summary: 'Greets', ${more}
  operations: [{
    name: 'hello', summary: 'Greet', params: z.strictObject({ who: z.string() }), positionals: ['who'], output: z.string(),
    effect: 'read', transport: 'file', why: 'It needs none.', perform: async ({ who }) => 'hello ' + who, ${row}
  }],
}`;
const plugin = (...args) => `${ZOD} export default { providers: [${provider(...args)}] };`;

function open(plugins, files) {
  const cwd = scratch({ 'writ.yaml': `plugins: [${plugins}]`, 'deep/folder/keep': '', ...files });
  const writ = createWrit({ cwd: `${cwd}/deep/folder`, env: cleanEnv() });
  onTestFinished(() => writ.close());
  return writ;
}

test('a path starts from the project, and a package may export for import alone', async () => {
  const writ = open('./own.mjs, "@acme/greet"', {
    'own.mjs': plugin('own'),
    'node_modules/@acme/greet/package.json': '{"type": "module", "exports": {"import": "./main.js"}}',
    'node_modules/@acme/greet/main.js': plugin('greet'),
  });
  expect((await writ.run({ operation: 'own hello', args: ['you'] })).data.outputs).toBe('hello you');
  expect((await writ.run({ operation: 'greet hello', args: ['me'] })).data.outputs).toBe('hello me');
});

test('a plugin that is a function is handed the kit, and can add a strategy', async () => {
  const writ = open('./last.mjs', {
    'last.mjs': `${ZOD} export default async ({ defineStrategy }) => ({ strategies: [defineStrategy({
      name: 'last', summary: 'Only the last child', options: z.strictObject({}), steers: () => true,
      next: (view) => view.turns.length === 0 ? { start: [{ index: view.size - 1 }] } : view.active.size ? {} : { finish: {} },
    })] });`,
  });
  const { data } = await writ.run({ text: 'strategy: last\nsteps: [{id: a, set: {n: 1}}, {id: b, set: {n: 2}}]' });
  expect(Object.fromEntries(data.steps.map(({ id, status }) => [id, status]))).toEqual({
    a: 'skipped',
    b: 'succeeded',
  });
});

test.each([
  ['./gone.mjs', '', 'is not there'],
  ['./deep', '', 'is not a file'],
  ['writ-plugin-absent', '', 'is not an installed package'],
  ['node:fs', '', 'is neither a package nor a path'],
  ['./p.mjs', 'throw new Error("boom")', 'failed to load: boom'],
  ['./p.mjs', 'export const providers = []', 'adds nothing'],
  ['./p.mjs', 'export default { provider: [] }', 'exports the unknown key "provider"'],
  ['./p.mjs', plugin('p', 'effect: "delete"'), 'providers[0].operations[0].effect must be one of read, write, destroy'],
  ['./p.mjs', plugin('p', '', 'secretVariable: ["KEY"],'), '"secretVariable". Did you mean "secretVariables"?'],
  ['./p.mjs', plugin('github'), 'brings the provider "github", and so does Writ itself'],
  ['./p.mjs', plugin('p', '', 'programs: { git: () => [] },'), 'brings a claim on the program "git"'],
  [
    './p.mjs',
    `${ZOD} export default { strategies: [{ name: 'graph', summary: '', options: z.any(), next() {} }] }`,
    'brings the strategy "graph"',
  ],
])('the plugin %s is refused at its line (%#)', async (name, source, message) => {
  const { error } = await open(`"${name}"`, { 'p.mjs': source }).providers();
  expect(error).toMatchObject({ code: 'invalid', message: expect.stringContaining(message), position: { line: 1 } });
});

test('a plugin that lacks a package says how to install it', async () => {
  const { error } = await open('./p.mjs', { 'p.mjs': 'import "absent-package"' }).providers();
  expect(error.hint).toBe('Install it in the project: npm install absent-package');
});

test('two plugins cannot bring one name', async () => {
  const { error } = await open('./a.mjs, ./b.mjs', { 'a.mjs': plugin('p'), 'b.mjs': plugin('p') }).list();
  expect(error.message).toBe('the plugin ./b.mjs brings the provider "p", and so does the plugin ./a.mjs');
});

test("the guide's agent adapter takes agent steps", async () => {
  const guide = readFileSync(new URL('../../../docs/plugins.md', import.meta.url), 'utf8');
  const writ = open('./plain.mjs', {
    'writ.yaml': 'plugins: [./plain.mjs]\nsandbox: off\nagents: {plain: {command: [tr, a-z, A-Z]}}',
    'plain.mjs': /## An agent adapter.*?```js\n(.*?)```/s.exec(guide)[1],
  });
  const { data } = await writ.run({ text: 'steps: [{agent: plain, access: read, prompt: hello}]' });
  expect(data.steps[0].output).toMatchObject({ agent: 'plain', text: 'HELLO' });
});

test.each([
  ['"hello"', 'mine failed: its adapter must return {text}'],
  ['JSON.parse("")', 'mine failed: Unexpected end of JSON input'],
])('an adapter whose turn gives %s fails its step by name', async (result, message) => {
  const writ = open('./mine.mjs', {
    'writ.yaml': 'plugins: [./mine.mjs]\nsandbox: off',
    'mine.mjs': `export default { agents: [{ name: 'mine', command: ['sh'], features: [], turn: async () => ${result} }] };`,
  });
  const { error } = await writ.run({ text: 'steps: [{agent: mine, access: read, prompt: hello}]' });
  expect(error).toMatchObject({ code: 'agent_failed', message });
});

test("the guide's board pages its list, finds a post whose reply was lost, and undoes it", async () => {
  const notes = [1, 2, 3].map((id) => ({ id, text: 'old' }));
  const server = await loopback(({ method, path, query, body }, response) => {
    const at = notes.findIndex(({ id }) => path === `/notes/${id}`);
    if (method === 'POST') {
      notes.push({ id: notes.length + 1, ...body });
      return void response.destroy();
    }
    if (method === 'DELETE') return { body: notes.splice(at, 1) };
    if (path !== '/notes') return at < 0 ? { status: 404 } : { body: notes[at] };
    const from = Number(query.from ?? 0);
    const headers = from + 2 < notes.length ? { link: `<${server.url}/notes?from=${from + 2}>; rel="next"` } : {};
    return { headers, body: { notes: notes.slice(from, from + 2) } };
  });
  const guide = readFileSync(new URL('../../../docs/plugins.md', import.meta.url), 'utf8');
  const source = /## Paging, probes and undo.*?```js\n.*?\n(.*?)```/s.exec(guide)[1];
  const cwd = scratch({ 'writ.yaml': 'plugins: [./board.mjs]', 'board.mjs': ZOD + source });
  const writ = createWrit({ cwd, env: cleanEnv({ BOARD_URL: server.url }) });
  onTestFinished(() => writ.close());

  expect((await writ.run({ operation: 'board list' })).data.outputs).toHaveLength(3);
  expect((await writ.run({ operation: 'board post', with: { text: 'new' } })).data.outputs).toMatchObject({ id: 4 });
  expect(notes).toHaveLength(4);
  expect((await writ.undo({ run: 'last' })).data.undone).toMatchObject([{ subject: 'note 4', action: 'board delete' }]);
  expect(notes).toHaveLength(3);
});
