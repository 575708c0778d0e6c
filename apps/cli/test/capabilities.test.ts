import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const ECHO =
  'inputs: {a: {}, b: {default: none}}\nsteps: [{set: {x: 1}}]\noutputs: {a: "${inputs.a}", b: "${inputs.b}"}\n';

test('init gives a project that lists, plans and runs with no credential', async () => {
  const { writ, dir } = project();
  expect((await writ('init')).stdout).toContain('+ capabilities/hello.yaml');
  expect((await writ('list')).stdout).toMatch(/^hello +Write a greeting/);
  expect((await writ('describe', 'hello')).stdout).toMatch(/name +string +Who to greet +default "world"/);
  expect(await writ('config', 'validate')).toMatchObject({ status: 0, stdout: expect.stringContaining('writ.yaml') });

  const plan = await writ('plan', 'hello');
  expect(plan.stdout).toMatch(/files write hello.txt +file +write +allow\n.*hello.txt \(new\).*\+Hello, world!/s);
  expect((await writ('plan', 'hello', '--format', 'mermaid')).stdout).toMatch(/^flowchart TD\n.*s0 --> s1/s);
  expect(existsSync(join(dir, 'hello.txt'))).toBe(false);

  const run = await writ('run', 'hello', 'name=you');
  expect(JSON.parse(run.stdout)).toEqual({ greeting: 'Hello, you!' });
  expect(run).toMatchObject({ status: 0, stderr: expect.stringMatching(/^✓ files write hello.txt.*hello succeeded/s) });
});

test('init overwrites nothing', async () => {
  const { json, dir } = project({ 'writ.yaml': '# mine\n' });
  expect((await json('init')).data.files.map(({ created }) => created)).toEqual([false, true]);
  expect(readFileSync(join(dir, 'writ.yaml'), 'utf8')).toBe('# mine\n');
});

test('validate reports every problem of every file with its place', async () => {
  const { writ, json } = project({
    'good.yaml': ECHO,
    'bad.yaml': 'descripton: x\nsteps:\n  - run: ls\n    timeuot: 1s\n',
  });
  const { status, stdout, stderr } = await writ('validate', 'bad.yaml', 'good.yaml');
  expect({ status, stdout }).toEqual({ status: 2, stdout: '✓ good.yaml is valid\n' });
  expect(stderr).toMatch(/bad.yaml:1:1\n.*"description".*bad.yaml:4:5\n {2}4 \| {5}timeuot: 1s\n {4}\| {5}\^{7}\n/s);
  expect((await json('validate', 'bad.yaml', 'good.yaml')).error.failures).toHaveLength(2);
});

test('inputs keep their bytes, whether from words, a file or standard input', async () => {
  const { pipe, writ } = project({ 'echo.yaml': ECHO });
  const text = '--json "q" $(touch x) ${a}\n=é';
  expect(JSON.parse((await pipe(ECHO, 'run', '-', `a=${text}`)).stdout)).toEqual({ a: text, b: 'none' });
  const merged = await pipe('a: file\nb: 1.10\n', 'run', 'echo.yaml', 'a=word', '--inputs', '-');
  expect(JSON.parse(merged.stdout)).toEqual({ a: 'word', b: '1.10' });
  expect(await writ('run', 'echo.yaml', '--inputs', 'gone.json')).toMatchObject({
    status: 2,
    stderr: 'error: cannot read gone.json: no such file or directory\n',
  });
});

test("init connects the editor's schemas, and --editor writes only those", async () => {
  const { writ, dir } = project();
  await writ('init', '--editor');
  expect(existsSync(join(dir, 'writ.yaml'))).toBe(false);
  await writ('init');
  const schemaOf = (file) => {
    const [, path] = /^# yaml-language-server: \$schema=(.*)/.exec(readFileSync(join(dir, file), 'utf8'));
    return JSON.parse(readFileSync(join(dir, file, '..', path), 'utf8'));
  };
  expect(schemaOf('capabilities/hello.yaml').definitions.step.properties.provider.enum).toContain('github');
  expect(schemaOf('writ.yaml').properties).toHaveProperty('policy');
});
