import { expect, test } from 'vitest';
import { connect, type FreshSite, startRun, summary } from './site.ts';

export function sharingContract(open: FreshSite): void {
  test('a message stays until a batch deals with it, and its number is never used again', async () => {
    const site = await open();
    const [store, other] = [await connect(site), await connect(site)];
    const journal = await startRun(store, 'a');
    const [first, second] = [await other.post('a', { n: 1 }), await other.post('a', { n: 2 })];
    expect(await store.inbox('a')).toEqual([
      { id: first, body: { n: 1 } },
      { id: second, body: { n: 2 } },
    ]);
    expect(await store.inbox('b')).toEqual([]);

    await journal.append({ bodies: ['2'], dealtWith: [second] });
    expect(await other.inbox('a')).toEqual([{ id: first, body: { n: 1 } }]);
    expect(await other.post('a', {})).toBeGreaterThan(second);
  });

  test('turns go in the order of asking, for each lock apart', async () => {
    const store = await connect(await open());
    for (const id of ['a', 'b']) await startRun(store, id);
    const first = { run: 'b', step: 'x' };
    const second = { run: 'b', step: 'y' };
    const third = { run: 'a', step: 'x' };
    for (const ticket of [first, second, third, second]) expect(await store.takeTurn('one', ticket)).toEqual(first);
    expect(await store.takeTurn('two', third)).toEqual(third);

    await store.leaveTurn('one', first);
    expect(await store.takeTurn('one', third)).toEqual(second);
    await store.leaveTurn('one', second);
    expect(await store.takeTurn('one', first)).toEqual(third);
  });

  test.each([
    ['waiting', 'a'],
    ['running', 'b'],
    ['failed', 'b'],
  ] as const)('after its owner leaves a run %s and another resumes it, the turn is with %s', async (status, holder) => {
    const store = await connect(await open());
    const journal = await startRun(store, 'a');
    await startRun(store, 'b');
    const head = async (run: string) => (await store.takeTurn('lock', { run, step: '' })).run;
    expect([await head('a'), await head('b')]).toEqual(['a', 'a']);

    await journal.append({ bodies: ['2'], summary: summary('a', { status }) });
    await journal.release();
    if (status === 'waiting') expect(await head('b')).toBe('a');
    await (await store.claim('a'))?.append({ bodies: ['3'], summary: summary('a') });
    expect([await head('a'), await head('b')]).toEqual([holder, holder]);
  });

  test('records are kept by collection, listed by prefix, and put once if absent', async () => {
    const site = await open();
    const [store, other] = [await connect(site), await connect(site)];
    const records = store.records('tokens');
    for (const key of ['b', 'a%🙂', 'a%1', 'ab', 'A%']) await records.put(key, 'old');
    await records.put('a%1', { n: 1 });
    await records.delete('ab');

    expect(await records.list('a%')).toEqual([
      { key: 'a%1', value: { n: 1 } },
      { key: 'a%🙂', value: 'old' },
    ]);
    expect((await records.list()).map(({ key }) => key)).toEqual(['A%', 'a%1', 'a%🙂', 'b']);
    expect([await records.get('ab'), await store.records('hooks').get('b')]).toEqual([undefined, undefined]);
    expect(await records.putIfAbsent('new', null)).toBeNull();
    expect(await other.records('tokens').putIfAbsent('new', 2)).toBeNull();
  });
}
