import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { connect, type FreshSite, startRun } from './site.ts';

const ALL = { from: '', below: '~', limit: 10 };
const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');

export function recordContract(open: FreshSite): void {
  async function openIndex() {
    const { index } = await connect(await open());
    if (!index) throw new Error('the store has no index');
    return index;
  }

  test('the index finds keys by term and range, greatest first', async () => {
    const index = await openIndex();
    const terms = { a: ['by=ada', 'at=[x]_%'], b: ['by=bo', 'at=xy?'], C: ['by=ada', 'by=bo', 'at=é\\'] };
    const rows = Object.entries(terms).map(([key, each]) => ({ key, version: 1, body: `"${key}"`, terms: each }));
    await index.save(rows, new Map());

    expect(await index.keys(undefined, ALL)).toEqual(['b', 'a', 'C']);
    expect(await index.keys(['by=ada'], ALL)).toEqual(['a', 'C']);
    expect(await index.keys(['by=ada', 'by=bo'], ALL)).toEqual(['b', 'a', 'C']);
    expect(await index.keys(['by=ada', 'by=bo'], { from: 'C', below: 'b', limit: 1 })).toEqual(['a']);
    expect(await index.keys([], ALL)).toEqual([]);
    const like = async (pattern: string) => (await index.terms(pattern, 10)).sort();
    expect(await like('by=*')).toEqual(['by=ada', 'by=bo']);
    for (const pattern of ['at=[x]*', 'at=*%', 'at=*_*']) expect(await like(pattern)).toEqual(['at=[x]_%']);
    expect([await like('at=*?'), await like('at=*\\'), await like('by=A*')]).toEqual([['at=xy?'], ['at=é\\'], []]);
  });

  test('a slower indexer takes nothing back', async () => {
    const index = await openIndex();
    const row = (key: string, version: number, body: string | null) => ({ key, version, body, terms: [] });
    await index.save([row('a', 5, 'new'), row('b', 5, null)], new Map([['run', 5]]));
    await index.save([row('a', 3, 'old'), row('b', 3, 'old')], new Map([['run', 3]]));
    expect(await index.rows(['a', 'b', 'c'])).toEqual([{ key: 'a', body: 'new' }]);
    expect(await index.progress(['run', 'other'])).toEqual(new Map([['run', 5]]));

    await index.clear();
    expect([await index.keys(undefined, ALL), (await index.progress(['run'])).size]).toEqual([[], 0]);
  });

  test('a blob is dropped only if no other run names it', async () => {
    const store = await connect(await open());
    for (const [run, texts] of Object.entries({ old: ['é own', 'shared'], kept: ['shared'] })) {
      const bodies = texts.map((text) => JSON.stringify({ large: { output: { hash: hashOf(text) } } }));
      await (await startRun(store, run)).append({ bodies, blobs: new Map(texts.map((text) => [hashOf(text), text])) });
    }
    const request = { hashes: [hashOf('é own'), hashOf('shared')], ignoring: ['old'] };
    const left = () => Promise.all(request.hashes.map(store.blob));

    expect(await store.dropBlobs?.({ ...request, dryRun: true })).toEqual({ values: 1, bytes: 6 });
    expect(await left()).toEqual(['é own', 'shared']);
    expect(await store.dropBlobs?.(request)).toEqual({ values: 1, bytes: 6 });
    expect(await left()).toEqual([undefined, 'shared']);
    expect(await store.dropBlobs?.(request)).toEqual({ values: 0, bytes: 0 });
  });
}
