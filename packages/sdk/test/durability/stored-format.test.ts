import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tracker } from './site.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');

// write-fixture.ts wrote these. If one fails, users' stores would too: migrate, and leave the fixture as it is.
test.each(readdirSync(FIXTURES))('the store %s opens, verifies and resumes', async (name) => {
  const { head, issues } = JSON.parse(readFileSync(join(FIXTURES, name, 'world.json'), 'utf8'));
  const { writ, env, titles } = await tracker({}, issues);
  cpSync(join(FIXTURES, name, 'writ.db'), join(env.WRIT_HOME, 'writ.db'));
  const verify = async () => expect((await writ.audit.verify({ head })).data).toMatchObject({ runs: 4, problems: [] });
  await verify();

  const { runs } = (await writ.runs({ everywhere: true })).data;
  expect(runs.map(({ status }) => status)).toEqual(['interrupted', 'failed', 'waiting', 'succeeded']);
  const [interrupted, failed, waiting, succeeded] = runs.map(({ id }) => ({ run: id }));

  const created = async () => (await writ.audit.search({ action: '* create' })).data.entries;
  const before = await created();
  expect(before.map(({ run, outcome }) => [run, outcome])).toContainEqual([interrupted.run, 'unknown']);

  const { data } = await writ.show(succeeded);
  expect([data.outputs, data.steps[0].output]).toEqual([{ length: 17_000 }, { long: 'é'.repeat(17_000) }]);
  const approved = await writ.approve({ ...waiting, by: 'ada' });
  expect(approved.data.outputs).toEqual({ doubles: [{ double: 2 }, { double: 4 }], by: 'ada' });
  expect((await writ.resume(failed)).data.outputs).toEqual({ first: 1, second: 'Refused' });
  expect((await writ.resume(interrupted)).data.outputs).toEqual({ landed: 2 });
  expect(titles()).toEqual(['First', 'Landed', 'Refused', 'dummy-token']);
  expect((await created()).filter(({ outcome }) => outcome === 'succeeded')).toHaveLength(4);
  await verify();
});
