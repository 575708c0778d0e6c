import { createWrit } from '@writ/sdk';
import { writeFiles } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { guarded } from './guarded.ts';

test("a search of the record finds the guard's entries, and follows what becomes of them", async () => {
  const { guard, ask, run, cwd, options } = guarded();
  const writ = createWrit(options);
  onTestFinished(writ.close);
  const find = async (request: object) => (await writ.audit.search(request)).data?.entries;
  const push = 'git push origin HEAD:main';

  const { id } = await ask(push);
  const asked = { run: id, source: 'guard', agent: 'codex', action: 'git push', operation: push, decision: 'ask' };
  expect(await find({ resource: '*/main' })).toMatchObject([{ ...asked, outcome: 'waiting' }]);
  await guard.approve({ id });
  await run(push);
  expect(await find({ resource: '*/main' })).toMatchObject([
    { outcome: 'ran', reported: true, approvedBy: expect.any(String) },
    { ...asked, outcome: 'not_sent' },
  ]);

  writeFiles(cwd, { 'a.txt': 'changed\n' });
  const saved = await run('git reset --hard');
  expect(await find({ limit: 1 })).toMatchObject([{ run: saved?.id, decision: 'pass' }]);
  expect((await writ.gc({ runs: true, olderThan: '0s' })).data?.pruned?.runs).toEqual([]);
  expect((await writ.audit.receipt({ run: id })).error?.code).toBe('invalid');
});
