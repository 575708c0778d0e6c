import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { answerHook } from '../src/index.ts';
import { guarded } from './guarded.ts';

test.each(['', '{', 'null', '[]', '{"tool_name":"Bash"}', '{"tool_name":"Bash","tool_input":{"command":["rm"]}}'])(
  'the input %j is refused',
  async (input) => expect(await answerHook('claude', input, guarded().options)).toContain('"deny"'),
);

test('a huge or deeply nested line does not pass', async () => {
  const { ask } = guarded();
  await ask('ls');
  for (const line of [`echo ${'x'.repeat(2e6)}`, `${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`])
    expect(await ask(line)).toMatchObject({
      answer: 'deny',
      reason: expect.stringContaining('cannot be read in full'),
    });
});

test('while the charter is broken, only reads pass, and what mends it', async () => {
  const { cwd, ask, hook } = guarded();
  await ask('pytest');
  writeFiles(cwd, { 'writ.yaml': 'policy: [' });
  for (const line of ['git status && cat writ.yaml', 'writ config validate'])
    expect((await ask(line)).answer).toBe('pass');
  for (const line of ['pytest', 'git push origin feature'])
    expect(await ask(line)).toMatchObject({ answer: 'deny', reason: expect.stringContaining('writ.yaml:1') });
  expect((await hook('Edit', { file_path: 'writ.yaml' }, {}, 'claude')).answer).toBe('ask');
});

test('what cannot be recorded does not run, and the rest goes on', async () => {
  const { env, ask } = guarded();
  writeFiles(env.WRIT_HOME ?? '', { 'writ.db': 'not a database, though long enough to look like one'.repeat(9) });
  expect((await ask('git commit -m x && npm test')).answer).toBe('pass');
  expect((await ask('git push origin feature')).answer).toBe('deny');
  expect((await ask('git push -f origin main')).reason).toMatch(/rewrite the history.*could not be recorded/s);
});
