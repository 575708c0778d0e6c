import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { startPostgres } from '@writ/testbed/cluster';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { FUNCTIONS, TABLES } from '../src/postgres/schema.ts';
import { openPostgres } from '../src/postgres/store.ts';

const postgres = await startPostgres();
afterAll(postgres.stop);

test('runs in a database of the first format are searched and pruned', async () => {
  const url = postgres.newDatabase();
  const cwd = scratch({ big: 'x'.repeat(20_000) });
  const writOn = (store) => createWrit({ cwd, env: cleanEnv(), openStore: async () => store });
  const { db, store } = await openPostgres(url);
  await db.query(`DROP SCHEMA writ CASCADE; CREATE SCHEMA writ; ${TABLES} ${FUNCTIONS}
    CREATE TABLE writ.format AS SELECT 1 AS version, 'first' AS id`);
  const earlier = writOn(store);
  const text = 'steps: [{provider: files, args: read big}, {provider: files, args: write out content=x}]';
  const { id } = (await earlier.run({ text, by: 'odd\0name' })).data;
  await earlier.close();

  const [writ, rival] = (await Promise.all([openPostgres(url), openPostgres(url)])).map(({ store }) => writOn(store));
  onTestFinished(() => Promise.all([writ.close(), rival.close()]));
  const found = await Promise.all([writ, rival].map(({ audit }) => audit.search({ by: 'odd\0name', resource: 'o*' })));
  expect(found).toMatchObject(
    Array(2).fill({ data: { entries: [{ run: id, action: 'files write', outcome: 'succeeded' }] } }),
  );

  expect((await writ.gc({ runs: true, olderThan: '0s' })).data.pruned).toMatchObject({ runs: [id], values: 1 });
  expect((await writ.audit.verify()).data.problems).toEqual([]);
  expect((await writ.audit.search({ reindex: true })).data.entries).toHaveLength(2);
});
