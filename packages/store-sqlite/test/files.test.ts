import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { inChild, startRun, summary } from '@writ/testbed/store-contract';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../src/database.ts';
import { openSqliteStore } from '../src/index.ts';
import { Locks } from '../src/locks.ts';
import { listRuns } from '../src/runs.ts';

const module = new URL('../src/index.ts', import.meta.url).href;

async function open(home) {
  const store = await openSqliteStore({ home });
  onTestFinished(() => store.close());
  return store;
}

function openDatabase(home) {
  const db = new Database(join(home, 'writ.db'));
  onTestFinished(() => db.close());
  return db;
}

test('only its user can read a store', async () => {
  const home = join(scratch(), 'new', 'home');
  await (await startRun(await open(home), 'a')).append({ bodies: ['2'], sync: true });
  const paths = [home, ...readdirSync(home, { recursive: true }).map((name) => join(home, name))];
  expect(paths).toHaveLength(9);
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('lock files go when their owner leaves, and a dead owner’s when the next process starts a run', async () => {
  const home = scratch();
  const child = inChild(
    { module, factory: 'openSqliteStore', options: { home } },
    `await startRun(store, 'a'); console.log()`,
  );
  await child.nextLine();
  await child.kill();
  expect(readdirSync(join(home, 'owners'))).toHaveLength(1);

  const store = await open(home);
  await (await startRun(store, 'b')).release();
  expect(readdirSync(join(home, 'owners'))).toEqual([]);
  expect((await store.claim('a')).predecessorDead).toBe(true);
});

test('a newer store is refused and left as it is', async () => {
  const home = scratch();
  await (await open(home)).close();
  const db = openDatabase(home);
  db.exec('PRAGMA user_version = 99');
  db.close();
  const before = readFileSync(join(home, 'writ.db'));

  await expect(open(home)).rejects.toMatchObject({
    code: 'store_newer',
    message: expect.stringContaining('format 99'),
  });
  expect(readFileSync(join(home, 'writ.db')).equals(before)).toBe(true);
});

test.each([
  ['is no database', () => scratch({ 'writ.db': 'text '.repeat(100) }), /not a database/],
  ['is under a file', () => join(scratch({ file: '' }), 'file'), /ENOTDIR/],
])('a store that %s fails with the cause and a hint', async (_, home, cause) => {
  await expect(open(home())).rejects.toMatchObject({
    data: { code: 'store_failed', message: expect.stringMatching(cause), hint: expect.stringContaining('WRIT_HOME') },
  });
});

test('a damaged page is found by check, and fails reading', async () => {
  const home = scratch();
  const before = await open(home);
  await (await startRun(before, 'a')).append({ bodies: ['"needle"'] });
  await before.close();
  const bytes = readFileSync(join(home, 'writ.db'));
  const page = bytes.indexOf('needle') & ~4095;
  writeFileSync(join(home, 'writ.db'), bytes.fill(0xff, page, page + 4096));

  const store = await open(home);
  expect((await store.check())[0]).toMatch(/corrupt|malformed/);
  await expect(store.entries('a')).rejects.toMatchObject({ code: 'store_failed' });
});

test('a file that cannot grow fails the append, keeps what was stored and leaves the run interrupted', async () => {
  const home = scratch();
  const store = await open(home);
  await (await startRun(store, 'a')).release();
  const program = `
    process.on('SIGXFSZ', () => {});
    const store = await (await import(${JSON.stringify(module)})).openSqliteStore(${JSON.stringify({ home })});
    const journal = await store.claim('a');
    const error = await journal.append({ bodies: ['1', 'x'.repeat(4e6)] }).catch((error) => error);
    await journal.release();
    console.log(JSON.stringify({ ...error.data, status: (await store.runs())[0].status }));`;
  const limited = [
    '-c',
    'ulimit -f 1024; exec "$@" 2>&1',
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    program,
  ];

  // Standard error is part of the output, so a warning from Node would break the JSON.
  expect(JSON.parse(execFileSync('/bin/sh', limited, { env: {}, encoding: 'utf8' }))).toMatchObject({
    code: 'store_failed',
    hint: expect.stringContaining('free space'),
    status: 'interrupted',
  });
  expect(await store.entries('a')).toHaveLength(1);
  expect(await store.check()).toEqual([]);
});

test('a listing goes on past a page of runs that do not match', async () => {
  const store = await open(scratch());
  await startRun(store, 'live');
  const journal = await startRun(store, 'writer', { status: 'succeeded' });
  for (let n = 0; n < 450; n++) await journal.append({ bodies: [], summary: summary(`dead${n}`) });

  expect(await store.runs({ status: ['running'], limit: 1 })).toEqual([summary('live')]);
  expect(await store.runs()).toHaveLength(452);
});

test.each([
  [{}, 'runs_by_status'],
  [{ status: ['waiting', 'failed'], before: 'a' }, 'runs_by_status'],
  [{ project: '/app' }, 'runs_by_project '],
  [{ capability: 'release' }, 'runs_by_capability'],
  [{ project: '/app', capability: 'release' }, 'runs_by_project_capability'],
])('listing %j reads an index in order, and neither scans nor sorts', async (query, index) => {
  const home = scratch();
  await startRun(await open(home), 'a');
  const db = openDatabase(home);
  const plan = [];
  const explaining = {
    get: (...args) => db.get(...args),
    all(sql, ...values) {
      plan.push(...db.all(`EXPLAIN QUERY PLAN ${sql}`, ...values).map(({ detail }) => detail));
      return [];
    },
  };
  listRuns(explaining, new Locks(scratch()), query);

  const reads = plan.filter((line) => /\bruns\b|SCAN|TEMP/.test(line));
  expect(new Set(reads)).toEqual(new Set([expect.stringContaining(`SEARCH runs USING INDEX ${index}`)]));
});
