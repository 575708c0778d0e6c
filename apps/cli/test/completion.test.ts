import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../src/commands/table.ts';

test.each([
  ['re', ['resume', 'reject', 'resolve']],
  ['gith', ['github']],
  ['audit v', ['verify']],
  ['run --y', ['--yes']],
  ['run sh', ['ship']],
  ['run --inputs file ship v', ['version=']],
  ['plan ship --format ', ['tree', 'mermaid']],
  ['plan ship --inputs ', []],
  ['show l', ['last']],
  ['files json ', ['set']],
  ['git push fo', ['force=']],
])('"%s" completes to %j', async (line, expected) => {
  const cwd = scratch({ 'capabilities/ship.yaml': 'inputs: {version: {}}\nsteps: [{set: {a: 1}}]' });
  const writ = createWrit({ cwd, env: cleanEnv() });
  onTestFinished(() => writ.close());
  const { default: complete } = await COMMANDS.__complete.load();
  const { envelope } = await complete.run({ args: { words: line.split(' ') } }, { writ, commands: COMMANDS });
  expect(envelope.data.candidates.map(([word]) => word)).toEqual(expect.arrayContaining(expected));
  expect(envelope.data.candidates.length > 0).toBe(expected.length > 0);
});
