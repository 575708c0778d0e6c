import { once } from 'node:events';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { scratch } from '@writ/testbed';
import { inChild, startRun } from '@writ/testbed/store-contract';
import { expect, onTestFinished, test } from 'vitest';
import { openSqliteStore } from '../src/index.ts';

const module = new URL('../src/index.ts', import.meta.url).href;
const freshSite = () => ({ module, factory: 'openSqliteStore', options: { home: scratch() } });

async function connect({ options }) {
  const store = await openSqliteStore(options);
  onTestFinished(() => store.close());
  return store;
}

async function nextWarning() {
  const [{ message }] = await once(process, 'warning');
  return message;
}

test.each(['SIGCONT', 'SIGKILL'])('behind a stopped writer, reads go on and writes wait until %s', async (signal) => {
  const site = freshSite();
  const store = await connect(site);
  const [mine, leaving] = [await startRun(store, 'mine'), await startRun(store, 'leaving')];
  // The store reads `bodies` inside its transaction.
  const stopped = inChild(
    site,
    `const journal = await startRun(store, 'stopped');
     const { writeSync } = await import('node:fs');
     await journal.append({ get bodies() {
       writeSync(1, process.pid + '\\n');
       process.kill(process.pid, 'SIGSTOP');
       return ['2'];
     } });`,
  );
  const pid = Number(await stopped.nextLine());

  const warning = nextWarning();
  let written = 0;
  const writes = [
    mine.append({ bodies: ['2'], sync: true }),
    startRun(store, 'new'),
    store.post('mine', { kind: 'cancel' }),
    store.takeTurn('deploy', { run: 'mine', step: '' }),
    store.records('tokens').put('ada', 1),
  ].map((write) => write.then(() => written++));
  await leaving.release();
  expect(await warning).toContain(`waiting for process ${pid} (run stopped)`);
  const reader = await connect(site);
  expect((await reader.runs()).map(({ status }) => status)).toEqual(['running', 'interrupted', 'running']);
  expect([(await store.entries('mine')).length, written]).toEqual([1, 0]);

  process.kill(pid, signal);
  await Promise.all(writes);
  expect([(await store.entries('mine')).length, (await store.inbox('mine')).length]).toEqual([2, 1]);
  expect(await store.check()).toEqual([]);
});

test('the last writer is not blamed for a lock that another program holds', async () => {
  const site = freshSite();
  const journal = await startRun(await connect(site), 'a');
  const other = new DatabaseSync(join(site.options.home, 'writ.db'));
  onTestFinished(() => other.close());
  other.exec('BEGIN IMMEDIATE');

  const appended = journal.append({ bodies: ['2'] });
  expect(await nextWarning()).toContain('waiting for another process');
  other.exec('ROLLBACK');
  await appended;
});
