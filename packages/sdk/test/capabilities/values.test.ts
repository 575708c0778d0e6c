import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, stepAt } from '../project.ts';

const HOSTILE = ['"a" \'b\' `touch x` $(touch x) ${a} ${{ b }} $${c}\nnext', '--version', 'title=other', '007', ''];

test.each(HOSTILE)('the text %j reaches every kind of step unchanged', async (title) => {
  const server = await loopback(() => ({ body: {} }));
  const { run, read, dir } = project();
  const reply = await run(
    `
inputs: {title: {}}
steps:
  - {id: first, set: {title: "\${inputs.title}"}}
  - {id: word, run: [node, -e, "process.stdout.write(process.argv[1])", --, "\${vars.title}"]}
  - {id: env, script: 'printf %s "$TITLE"', env: {TITLE: "\${steps.word.output.stdout}"}}
  - {id: stdin, run: cat, stdin: "\${steps.env.output.stdout}"}
  - {provider: files, args: "write out content=\${steps.stdin.output.stdout}"}
  - {provider: http, args: post ${server.url}, with: {query: {q: "\${vars.title}"}, body: {title: "\${vars.title}"}}}`,
    { title },
  );
  expect(reply.error).toBeNull();
  expect(read('out')).toBe(title);
  expect(server.requests).toMatchObject([{ query: { q: title }, body: { title } }]);
  expect(readdirSync(dir)).toEqual(['out']);
});

test('a value never becomes a flag', async () => {
  const reply = await project().run('inputs: {name: {}}\nsteps: [{run: "ls ${inputs.name}"}]', { name: '-la' });
  expect(reply.error).toMatchObject({
    message: expect.stringContaining('would read as a flag'),
    hint: expect.stringContaining('--'),
  });
});

test("one operation's words are never templates", async () => {
  const { writ, read } = project();
  await writ.run({ operation: 'files write', args: ['out', '--content', '${inputs.x} $${y}'] });
  expect(read('out')).toBe('${inputs.x} $${y}');
});

test('5 MB of multibyte text go from step to step, and a large output is shown by reference', async () => {
  const text = 'aé漢🙂'.repeat(500_000);
  const { run, writ } = project({ 'in.txt': text });
  const reply = await run(`
steps:
  - {id: read, provider: files, args: read in.txt}
  - {id: copy, run: cat, stdin: "\${steps.read.output.content}"}
  - {id: sum, script: "sha256sum 2>/dev/null || shasum -a 256", stdin: "\${steps.copy.output.stdout}"}`);
  expect(stepAt(reply, 'sum').output.stdout).toContain(createHash('sha256').update(text).digest('hex'));
  const { output, outputRef } = stepAt(reply, 'copy');
  expect(output).toBeNull();
  expect((await writ.value({ run: 'last', hash: outputRef.hash })).data.value.stdout === text).toBe(true);
});

test('text keeps its spelling where a parameter is text', async () => {
  const { run, read } = project();
  await run(`
steps:
  - {provider: files, args: append out, with: {content: 1.10}}
  - {provider: files, args: append out, with: {content: 007}}
  - {provider: files, args: [append, out, --content, 123456789012345678901234567890]}
  - {provider: files, args: append out, with: {content: no}}`);
  expect(read('out')).toBe('1.10007123456789012345678901234567890no');
});

test('every problem of a file is reported at once, each with its place, and nothing is stored', async () => {
  const { run, writ } = project();
  const { error } = await run(`steps:
  - provider: github
    args: issue craete a/b
  - provider: github
    args: issue view a/b seven
  - provider: files
    args: write a contnet=x
  - {run: ls, transport: rest}
  - provider: gti
    args: status`);
  expect(error.code).toBe('invalid');
  expect(error.failures.map(({ position, message }) => `${position.line}:${position.column} ${message}`)).toEqual([
    '3:11 github has no operation "issue craete"',
    expect.stringMatching(/^5:26 "number" of github issue view: expected number/),
    '7:19 files write has no parameter "contnet"',
    expect.stringMatching(/^8:15 .*transport/),
    '9:15 there is no provider "gti"',
  ]);
  expect(error.failures[0]).toMatchObject({
    position: { length: 12 },
    hint: 'Did you mean "issue create"? See: writ github --help',
  });
  expect((await writ.runs()).data.runs).toEqual([]);
});

test('the steps of a large run come a page at a time', async () => {
  const { run, writ } = project();
  const items = Array.from({ length: 1200 }, (_, index) => index);
  const { data } = await run('inputs: {items: {type: list}}\nsteps: [{id: f, for: "${inputs.items}", set: {x: 1}}]', {
    items,
  });
  const rest = (await writ.show({ run: data.id, cursor: data.cursor })).data;
  expect([data.steps.length, rest.steps.length, rest.cursor, rest.steps.at(-1).path]).toEqual([
    1000,
    201,
    undefined,
    'f[1199]',
  ]);
});

test('a comma between braces does not split a list', async () => {
  const { run } = project({ 'a.ts': '', 'b.js': '', 'c.md': '', d: '' });
  const { data } = await run(
    `inputs: {globs: {type: list}}
steps: [{id: found, provider: files, args: "list glob=*.{ts,js},d"}]
outputs: {globs: "\${inputs.globs}", paths: "\${steps.found.output.map(f, f.path)}"}`,
    { globs: 'a{b,{c,d}}, e}, f{, g' },
  );
  expect(data.outputs).toEqual({ globs: ['a{b,{c,d}}', 'e}', 'f{', 'g'], paths: ['a.ts', 'b.js', 'd'] });
});

test('a query keeps the spelling of what is written in it, and takes numbers from elsewhere', async () => {
  const server = await loopback(() => ({ body: '' }));
  const query = '{a: 1.10, b: [1e3], c: "${1 + 1}", d: "${[true]}"}';
  await project().run(`steps: [{provider: http, args: get ${server.url}, with: {query: ${query}}}]`);
  expect(server.requests.map(({ query }) => query)).toEqual([{ a: '1.10', b: '1e3', c: '2', d: 'true' }]);
});

test('a binary file is downloaded byte for byte', async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
  const server = await loopback((_, response) => void response.end(bytes));
  const { run, dir } = project();
  await run(`
steps:
  - {id: got, provider: http, args: get ${server.url} encoding=base64}
  - {provider: files, args: write out.bin encoding=base64, with: {content: "\${steps.got.output.body}"}}`);
  expect(readFileSync(join(dir, 'out.bin'))).toEqual(bytes);
});

test('a list can fill the last words of an operation', async () => {
  const { run, dir } = project(repository());
  for (const name of ['a,b', 'c']) writeFileSync(join(dir, name), '');
  const text = 'inputs: {paths: {type: list}}\nsteps: [{provider: git, args: "add ${inputs.paths}"}]';
  expect((await run(text, { paths: ['a,b', 'c'] })).data.steps[0].output).toEqual({ staged: ['a,b', 'c'] });
});
