import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv, repository, scratch, writeFiles } from '@writ/testbed';
import { publint } from 'publint';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { npmEnv } from '../../../apps/cli/test/npm.ts';
import { libraries } from '../../../scripts/libraries.ts';

const root = join(import.meta.dirname, '../../..');
const names = libraries().map(({ name }) => name);
const work = realpathSync(mkdtempSync(join(tmpdir(), 'writ-test-')));
const consumer = join(work, 'consumer');
const tarball = (name) => join(inject('tarballs'), `${name.replace('@writ/', 'writ-')}.tgz`);

async function run(cwd, [program, ...args], env = npmEnv) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

function install(dir, packages) {
  mkdirSync(dir, { recursive: true });
  writeFiles(dir, { 'package.json': '{"type": "module"}' });
  return run(dir, ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--ignore-scripts', ...packages]);
}

beforeAll(() => install(consumer, [...names.map(tarball), '@types/node@22']));
afterAll(() => rmSync(work, { recursive: true, force: true }));

test.each(names)("%s passes publint, and its README's example runs", async (name) => {
  const pkgDir = join(consumer, 'node_modules', name);
  expect((await publint({ pkgDir, pack: false, level: 'warning' })).messages).toEqual([]);

  const examples = [...readFileSync(join(pkgDir, 'README.md'), 'utf8').matchAll(/^```js\n(.*?)^```/gms)];
  expect(examples).not.toEqual([]);
  for (const [, code] of examples) {
    writeFiles(consumer, { 'example.js': code });
    const printed = await run(
      repository({ 'a.txt': 'A' }),
      [process.execPath, join(consumer, 'example.js')],
      cleanEnv(),
    );
    expect(printed).toMatch(/\S/);
  }
});

test("a consumer's tsc accepts every declaration and catches misuse, and the program runs a capability", async () => {
  const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, types: ['node'], outDir: 'out' };
  writeFiles(consumer, {
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['main.ts', 'all.ts'] }),
    'all.ts': names.map((name, index) => `export * as library${index} from '${name}';`).join('\n'),
    'main.ts': `import { createWrit } from '@writ/sdk';
      const writ = createWrit();
      const reply = await writ.run({ capability: 'count', inputs: { n: 41 } });
      // @ts-expect-error: there may be no data unless the reply is ok
      reply.data.id;
      console.log(JSON.stringify(reply.ok ? reply.data.outputs : reply.error));
      await writ.close();`,
  });
  await run(consumer, [join(root, 'node_modules/.bin/tsc')]);

  const capability = `inputs: {n: {type: integer}}
steps: [{id: echo, run: "echo \${inputs.n + 1}"}]
outputs: {said: "\${steps.echo.output.stdout}"}`;
  const cwd = scratch({ 'capabilities/count.yaml': capability });
  expect(JSON.parse(await run(cwd, [process.execPath, join(consumer, 'out/main.js')], cleanEnv()))).toEqual({
    said: '42\n',
  });
});

test('@writ/doctrine works with only its own dependencies, the regular expression engine included', async () => {
  const dir = scratch({
    'main.js': `import { parseCapability, render } from '@writ/doctrine';
      const { capability } = parseCapability('steps: [{set: {fits: "\${inputs.a.matches(\\'^x+$\\')}"}}]\\ninputs: {a: {}}', { file: 'a.yaml' });
      console.log(render(capability.body.steps[0].values, { inputs: { a: 'xx' } }).fits);`,
  });
  await install(dir, ['@writ/doctrine', '@writ/kernel'].map(tarball));
  expect(await run(dir, [process.execPath, 'main.js'], cleanEnv())).toBe('true\n');
});
