import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const ROOT = join(import.meta.dirname, '../../../..');

const GREET = `description: Ends a comment */ early
inputs:
  name: {}
  tone: {enum: [warm, dry], default: warm}
steps:
  - {id: log, provider: git, args: log}
  - {id: maybe, if: inputs.tone == 'dry', provider: git, args: status}
outputs:
  greeting: Hello, \${inputs.name}
  subjects: \${steps.log.output.map(c, c.subject)}
  status: \${steps.maybe.output}
`;

/** What compiles with the declarations and without them. */
const UNTYPED = `import { createWrit, type Envelope, type RunRequest, type RunView, type DriveOptions } from '@writ/sdk';
const writ = createWrit();
declare const name: string, request: RunRequest, options: DriveOptions;
export const replies: Envelope<RunView>[] = [
  await writ.run(request, options),
  await writ.run({ capability: name, inputs: { any: 1 } }),
  await writ.run({ capability: './other.yaml', inputs: { any: 1 }, yes: true }),
  await writ.run({ text: 'steps: []', inputs: { any: 1 }, actor: 'agent' }),
  await writ.run({ operation: name, with: { any: 1 } }),
  await writ.run({ operation: 'github issue view acme/web 1' }),
  await writ.run({ operation: 'github', args: ['issue', 'view', 'acme/web', '1'] }),
  await writ.run({ operation: 'github issue view', args: ['acme/web', '1'] }),
  await writ.run({ operation: 'github issues get', args: ['acme/web', '1'] }),
  await writ.run({ capability: 'greet', inputsFile: { text: 'name: a', file: 'in.yaml' } }),
];
`;

const TYPED = `import { createWrit } from '@writ/sdk';
const writ = createWrit();
const greeted = await writ.run({ capability: 'greet', inputs: { name: 'you', tone: 'dry' } });
if (greeted.ok) {
  greeted.data.outputs.greeting satisfies string;
  greeted.data.outputs.subjects satisfies readonly string[];
  greeted.data.outputs.status?.clean satisfies boolean | undefined;
  greeted.data.outputs.status.clean; // wrong
  greeted.data.outputs.greting; // wrong
}
const detached = await writ.run({ capability: 'greet', inputs: { name: 'you' } }, { detach: true });
if (detached.ok) detached.data.outputs.greeting; // wrong
const made = await writ.run({ operation: 'github issue create', with: { repo: 'acme/web', title: 'Hi' } });
if (made.ok) made.data.outputs.number satisfies number;
if (made.ok) made.data.outputs.html_ulr; // wrong
const got = await writ.run({ operation: 'github issues get', with: { repo: 'acme/web', issue_number: 1 } });
if (got.ok) got.data.outputs.user?.login satisfies string | undefined;
await writ.run({ operation: 'git status' });
await writ.run({ capability: 'gret', inputs: { name: 'you' } }); // wrong
await writ.run({ capability: 'greet' }); // wrong
await writ.run({ capability: 'greet', inputs: { name: 1 } }); // wrong
await writ.run({ capability: 'greet', inputs: { name: 'you', tnoe: 'dry' } }); // wrong
await writ.run({ capability: 'greet', inputs: { name: 'you', tone: 'loud' } }); // wrong
await writ.run({ operation: 'github issue craete' }); // wrong
await writ.run({ operation: 'github issue create', with: { repo: 'acme/web' } }); // wrong
await writ.run({ operation: 'github issue create', args: ['acme/web'], with: { title: 'Hi', lables: [] } }); // wrong
`;

const CONFIG = JSON.stringify({
  extends: join(ROOT, 'tsconfig.base.json'),
  compilerOptions: { typeRoots: [join(ROOT, 'node_modules/@types')] },
});

/** The place of each error that tsc finds in the project. */
function errorsIn(cwd) {
  const { stdout, stderr } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), { cwd, encoding: 'utf8' });
  expect(stderr).toBe('');
  return { stdout, places: [...new Set(stdout.match(/^\S+\(\d+(?=,\d+\): error)|^error.*/gm))] };
}

test('with the declarations, tsc refuses exactly the wrong calls, and untyped ones compile with or without', async () => {
  const files = { 'package.json': '{"type": "module"}', 'tsconfig.json': CONFIG, 'untyped.ts': UNTYPED };
  const { dir, writ } = project({ ...files, 'capabilities/greet.yaml': GREET });
  mkdirSync(join(dir, 'node_modules/@writ'), { recursive: true });
  symlinkSync(join(ROOT, 'packages/sdk'), join(dir, 'node_modules/@writ/sdk'));
  expect(errorsIn(dir).stdout).toBe('');

  // As a .ts file it is checked itself, which `skipLibCheck` would spare a .d.ts.
  writeFileSync(join(dir, 'writ.ts'), (await writ.types()).data.declarations);
  writeFileSync(join(dir, 'typed.ts'), TYPED);
  const wrong = TYPED.split('\n').flatMap((line, at) => (line.endsWith('// wrong') ? `typed.ts(${at + 1}` : []));
  const { stdout, places } = errorsIn(dir);
  expect(places, stdout).toEqual(wrong);
});

test('a broken capability gets its error, and no types', async () => {
  const { error } = await project({ 'capabilities/bad.yaml': 'steps: [{provider: gti, args: status}]' }).writ.types();
  expect(error).toMatchObject({ code: 'invalid', position: { file: 'capabilities/bad.yaml' } });
});
