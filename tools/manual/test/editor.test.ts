import { Validator } from '@cfworker/json-schema';
import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { find, read } from '../src/files.ts';

async function schemaIn(files) {
  const writ = createWrit({ cwd: scratch(files), env: cleanEnv() });
  const { data } = await writ.schema();
  await writ.close();
  return data;
}

let validator = null;
async function faultsOf(capability) {
  validator ??= new Validator(await schemaIn({}), '7');
  return validator.validate(capability).errors.map(({ instanceLocation }) => instanceLocation);
}

test('the editor finds no fault in the examples', async () => {
  const files = find('examples/*.yaml', 'examples/patterns/*.yaml').filter((path) => !path.endsWith('.test.yaml'));
  const pack = find('packages/sdk/src/pack/capabilities/*.md').map(
    (path) => /^```writ\n(.*?)^```$/ms.exec(read(path))[1],
  );
  expect(files).not.toEqual([]);
  for (const text of [...files.map(read), ...pack]) expect(await faultsOf(parse(text)), text).toEqual([]);
});

test.for([
  [{ provider: 'gti', args: 'status' }, 'provider'],
  [{ provider: 'github', args: 'issue craete' }, 'args'],
  [{ provider: 'github', args: 'issue create a/b', with: { titel: 'x' } }, 'with'],
  [{ provider: 'github', args: ['issue', 'create'], with: { titel: 'x' } }, 'with'],
  [{ provider: 'github', args: 'pr merge a/b 1', with: { method: 'sqash' } }, 'with/method'],
  [{ provider: 'github', args: 'issues get a/b', with: { issue_number: 'one' } }, 'with/issue_number'],
])('the editor marks %j at its %s', async ([step, place]) => {
  expect(await faultsOf({ steps: [step] })).toContain(`#/steps/0/${place}`);
});

test('a template fits any parameter', async () => {
  const step = { provider: 'github', args: 'pr merge a/b', with: { method: '${inputs.how}', number: '${inputs.n}' } };
  expect(await faultsOf({ steps: [step] })).toEqual([]);
});

test('with a broken charter the editor still gets the keys', async () => {
  expect((await schemaIn({ 'writ.yaml': 'polcy: 1' })).required).toEqual(['steps']);
});
