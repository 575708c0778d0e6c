import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test, vi } from 'vitest';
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

test('a call that is not judged within the deadline is refused', async () => {
  const bin = scratch({ git: '#!/bin/sh\n: > "$0.began"\nwhile [ -e "$0.began" ]; do sleep 0.05; done\n' });
  chmodSync(join(bin, 'git'), 0o755);
  const { ask } = guarded({}, { PATH: `${bin}:${process.env.PATH}` });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const asked = ask('git push origin feature');
  while (!existsSync(join(bin, 'git.began'))) await sleep(10);
  vi.advanceTimersByTime(20_000);
  const reply = await asked;
  for (const file of ['git', 'git.began']) rmSync(join(bin, file));
  expect(reply).toMatchObject({ answer: 'deny', reason: expect.stringContaining('took more than 20 seconds') });
});
