import { startPostgres } from '@writ/testbed/cluster';
import { startRun, storeContract, summary } from '@writ/testbed/store-contract';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ask, reserveUnsignalled, serve, take } from '../src/postgres/handovers.ts';
import { openPostgres } from '../src/postgres/store.ts';

const postgres = await startPostgres();
afterAll(postgres.stop);

storeContract(() => ({
  module: new URL('./store.ts', import.meta.url).href,
  factory: 'openStore',
  options: { url: postgres.newDatabase() },
}));

async function open(url = postgres.newDatabase()) {
  const opened = await openPostgres(url);
  onTestFinished(opened.store.close);
  return { ...opened, url };
}

test('a displaced owner can append nothing, and counts as alive until it lets go', async () => {
  const { store, url } = await open();
  const { owners } = await open(url);
  const frozen = await startRun(store, 'a');

  const second = await owners.own('a', { force: true });
  await expect(frozen.append({ bodies: ['"late"'] })).rejects.toThrow('no longer owns run a');
  await second.append({ bodies: ['2'] });
  await second.release();
  const third = await owners.own('a');
  await third.release();
  await frozen.release();
  const fourth = await owners.own('a');

  expect([second, third, fourth].map((each) => each.predecessorDead)).toEqual([false, false, true]);
  expect((await store.entries('a')).map(({ body }) => body)).toEqual(['"started"', '2']);
});

test('an attempt that wakes after a later one cannot take the run back', async () => {
  const { store, owners, db } = await open();
  await (await startRun(store, 'a')).release();
  await ask(db, 'a', {});
  await take(db, 'a', 1);
  await take(db, 'a', 2);

  expect([await take(db, 'a', 1), await owners.own('a', { attempt: 1, force: true })]).toEqual([undefined, undefined]);
  expect(await owners.own('a', { attempt: 2 })).toBeDefined();
});

test.each([
  ['an answer', undefined, undefined],
  ['another yes', { yesBy: 'ada' }, 'ada'],
])('a yes is spent with its turn, though %s comes just before that ends', async (_, orders, yesBy) => {
  const { db } = await open();
  await ask(db, 'a', { yesBy: 'ada' });
  const turn = await take(db, 'a', 1);
  await ask(db, 'a', orders);
  await serve(db, turn, { spent: turn.orders });
  expect((await take(db, 'a', 2)).orders.yesBy).toBe(yesBy);
});

test('a run keeps its lock between two workers, and its end wakes the next in line', async () => {
  const { store, db } = await open();
  const head = async (run) => (await store.takeTurn('deploy\0', { run, step: '' })).run;
  for (const run of ['a', 'b']) {
    const journal = await startRun(store, run);
    await ask(db, run, {});
    await take(db, run, 1);
    await head(run);
    await journal.append({ bodies: ['2'], summary: summary(run, { status: 'interrupted' }) });
    await journal.release();
  }
  const journal = await store.claim('a');
  expect([await head('b'), await reserveUnsignalled(db)]).toEqual(['a', []]);

  await journal.append({ bodies: ['3'], summary: summary('a', { status: 'succeeded' }) });
  expect([await head('b'), await reserveUnsignalled(db)]).toEqual(['b', [{ run: 'b', asked: 2 }]]);
});

test('an owner goes on through a crash of the server, and stores each event once', async () => {
  const { store } = await open();
  const journal = await startRun(store, 'a');
  let restarting = true;
  const restarted = postgres.restart().finally(() => {
    restarting = false;
  });
  const bodies = ['"started"'];
  while (restarting) {
    bodies.push(String(bodies.length));
    await journal.append({ bodies: bodies.slice(-1), ledger: 'waiting' });
  }
  await restarted;

  expect((await store.entries('a')).map(({ body }) => body)).toEqual(bodies);
  expect(await store.ledger()).toHaveLength(bodies.length);
  await expect.poll(async () => (await store.runs())[0].status, { timeout: 30_000 }).toBe('running');
});

test('a database that a newer Writ has written is refused', async () => {
  const { db, url } = await open();
  await db.query('UPDATE writ.format SET version = 99');
  await expect(openPostgres(url)).rejects.toMatchObject({ code: 'store_newer' });
});

test('a database that cannot hold every text is refused', async () => {
  const url = postgres.newDatabase('--encoding=LATIN1', '--locale=C', '--template=template0');
  await expect(openPostgres(url)).rejects.toThrow('needs UTF8');
});
