import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { connect, type FreshSite, startRun, summary } from './site.ts';

/** Spelled out, since stored chains must verify for ever. */
function chain(start: string, bodies: readonly string[]) {
  let previous = start;
  return bodies.map((body, index) => {
    previous = hash('sha256', `${previous}\n${body}`);
    return { seq: index + 1, body, hash: previous };
  });
}

export function journalContract(open: FreshSite): void {
  test('entries are chained from the id of their run, across batches and owners', async () => {
    const store = await connect(await open());
    const first = await startRun(store, 'a');
    await first.append({ bodies: ['{ "b":1,"a":"é🙂" }', '2'], sync: true });
    await first.release();
    await (await store.claim('a'))?.append({ bodies: ['3'] });

    const expected = chain('a', ['"started"', '{ "b":1,"a":"é🙂" }', '2', '3']);
    expect(await store.entries('a')).toEqual(expected);
    expect(await store.entries('a', { after: 1, limit: 2 })).toEqual(expected.slice(1, 3));
    expect(await store.entries('other')).toEqual([]);
    expect(await store.check()).toEqual([]);
  });

  test('a new owner is told how long the journal was at its last synced batch, or else its last ledger line', async () => {
    const store = await connect(await open());
    let journal = await startRun(store, 'a');
    await startRun(store, 'ab');
    for (const [batch, knownLength] of [
      [{ bodies: ['2'] }, 1],
      [{ bodies: ['3', '4'], sync: true }, 4],
      [{ bodies: ['5'] }, 4],
    ] as const) {
      await journal.append(batch);
      await journal.release();
      journal = (await store.claim('a')) as typeof journal;
      expect(journal.knownLength).toBe(knownLength);
    }
  });

  test('the ledger chains the heads of all runs', async () => {
    const site = await open();
    const [store, other] = [await connect(site), await connect(site)];
    const journal = await startRun(store, 'a');
    await startRun(other, 'b');
    await journal.append({ bodies: ['2', '3'], ledger: 'ended', summary: summary('a', { status: 'succeeded' }) });

    const [a, b, ledger] = [await store.entries('a'), await store.entries('b'), await store.ledger()];
    const bodies = ledger.map(({ body }) => body);
    expect(bodies.map((body) => JSON.parse(body))).toEqual([
      { run: 'a', kind: 'started', seq: 1, hash: a[0]?.hash },
      { run: 'b', kind: 'started', seq: 1, hash: b[0]?.hash },
      { run: 'a', kind: 'ended', seq: 3, hash: a[2]?.hash },
    ]);
    expect(ledger).toEqual(chain('', bodies));
    expect(await store.ledger({ after: 1, limit: 1 })).toEqual([ledger[1]]);
  });

  test('a blob comes back byte for byte, however often it is stored', async () => {
    const store = await connect(await open());
    const text = `\uFEFFa\0b${'é🙂'.repeat(100_000)}`;
    const blobs = new Map([[hash('sha256', text), text]]);
    for (const id of ['a', 'b']) await (await startRun(store, id)).append({ bodies: ['2'], blobs });

    expect((await store.blob(hash('sha256', text))) === text).toBe(true);
    expect(await store.blob('unknown')).toBeUndefined();
    expect(await store.check()).toEqual([]);
  });

  test('a batch that fails leaves nothing, and its journal takes no more', async () => {
    const store = await connect(await open());
    const journal = await startRun(store, 'a');
    const unstorable = summary('a', { capability: null as never });

    const failed = { code: 'store_failed' };
    await expect(journal.append({ bodies: ['2'], summary: unstorable, ledger: 'ended' })).rejects.toMatchObject(failed);
    await expect(journal.append({ bodies: ['3'] })).rejects.toMatchObject(failed);
    expect([(await store.entries('a')).length, (await store.ledger()).length]).toEqual([1, 1]);
    await journal.release();
    expect(await store.runs()).toEqual([summary('a', { status: 'interrupted' })]);
  });

  test('a run exists from its first append, and a summary replaces the one before', async () => {
    const store = await connect(await open());
    const journal = await store.create('a');
    expect(await store.runs()).toEqual([]);
    for (const changes of [
      { status: 'waiting', wakeAt: 2 ** 42 },
      { status: 'failed', endedAt: 9 },
    ] as const) {
      await journal.append({ bodies: ['1'], summary: summary('a', changes) });
      expect(await store.runs()).toStrictEqual([summary('a', changes)]);
    }
  });

  test('runs are listed newest first, by each filter and in pages', async () => {
    const store = await connect(await open());
    await startRun(store, 'ab1', { status: 'failed' });
    await startRun(store, 'ab2', { project: '/lib' });
    await (await startRun(store, 'a_3', { capability: 'audit' })).release();
    await startRun(store, 'cd4', { status: 'waiting', capability: 'audit', project: '/lib' });

    const cases = [
      [{}, 'cd4 a_3 ab2 ab1'],
      [{ idPrefix: 'ab' }, 'ab2 ab1'],
      [{ idPrefix: 'a_' }, 'a_3'],
      [{ project: '/lib' }, 'cd4 ab2'],
      [{ capability: 'audit', project: '/app' }, 'a_3'],
      [{ status: ['running'], limit: 1 }, 'ab2'],
      [{ status: ['interrupted', 'failed'] }, 'a_3 ab1'],
      [{ status: [] }, ''],
      [{ before: 'a_3', limit: 1 }, 'ab2'],
      [{ before: 'unknown' }, ''],
    ] as const;
    for (const [query, ids] of cases) {
      expect((await store.runs(query)).map(({ id }) => id).join(' '), JSON.stringify(query)).toBe(ids);
    }
  });

  test('check finds entries that belong to no listed run, and a blob that is not what its hash says', async () => {
    const store = await connect(await open());
    await (await store.create('stray')).append({ bodies: ['1'], blobs: new Map([[hash('sha256', 'a'), 'b']]) });

    expect(await store.check()).toEqual([
      expect.stringContaining('stray'),
      expect.stringContaining(hash('sha256', 'a')),
    ]);
  });
}
