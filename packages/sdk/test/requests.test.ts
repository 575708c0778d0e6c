import { expect, test } from 'vitest';
import { loadCalls } from '../src/index.ts';
import { project } from './project.ts';

const text = 'steps: [{provider: files, args: write a content=1}]';

test.each([
  ['run', 'release', 'the request of run must be an object'],
  ['run', { text, input: {} }, 'unknown key "input"'],
  ['run', { text, actor: 'Agent' }, '"actor" must be one of person, agent'],
  ['run', { text, yes: 'false' }, '"yes" must be true or false'],
  ['run', { text, capability: 'release' }, 'give exactly one of "capability", "text" and "operation"'],
  ['plan', { operation: 'files read', inputs: { path: 'a' } }, '"inputs" does not go with "operation"'],
  ['gc', { dryrun: true }, 'unknown key "dryrun"'],
  ['resume', { run: 'last', budget: { token: 5 } }, 'unknown key "token"'],
  ['show', undefined, '"run" is missing'],
  ['resolveExecution', { tier: 'name' }, '"tier" must be one of fast, standard, reasoning'],
])('%s refuses %j, and starts nothing', async (call, request, message) => {
  const { writ } = project();
  expect((await writ[call](request)).error).toMatchObject({ code: 'invalid', message });
  expect((await writ.runs()).data.runs).toEqual([]);
});

test('a key that is undefined is not given', async () => {
  const { writ } = project();
  expect((await writ.validate({ text, operation: undefined, capability: undefined })).error).toBeNull();
});

test.each([
  ['runs', { limit: 5000 }],
  ['validate', { text: Buffer.from(text) }],
  ['validate', { operation: 'files read', args: [7] }],
  ['plan', { text, inputsFile: { text: '{}', file: 'inputs.json' } }],
])('%s takes %j in process, and refuses it over a wire', async (call, request) => {
  const { writ } = project();
  expect((await writ[call](request)).error).toBeNull();
  expect((await (await loadCalls())[call].invoke(writ, request, {})).error.code).toBe('invalid');
});
