import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit, type RequestOf } from '../../packages/sdk/src/index.ts';
import { openSqliteStore } from '../../packages/store-sqlite/src/index.ts';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';

const ROUNDS = 51;
const PER_RUN = 100;
/** Each store has this many pushes to main, spread over its whole history. */
const PUSHES = 10;

/** Each finds as many rows in either store, so that only the size of the store differs. */
const SEARCHES: Record<string, [RequestOf<'audit.search'>, rows: number]> = {
  'a rare action': [{ action: 'git push', resource: '*/main' }, PUSHES],
  'a rare action by a common starter': [{ action: 'git push', by: 'user-0', decision: 'allow' }, PUSHES],
  'a page of a common action': [{ action: 'github *', by: 'user-0', since: '30d' }, 100],
};

export default async function* (): AsyncIterable<Row> {
  yield await pruning();
  await using few = await history(1000);
  await using many = await history(1_000_000);
  const began = performance.now();
  assert.ifError((await many.writ.audit.search()).error);
  yield {
    name: 'the first search of 1,000,000 actions, which indexes them',
    value: (performance.now() - began) / 1000,
    unit: 's',
  };

  for (const [name, [request, rows]] of Object.entries(SEARCHES)) {
    const search =
      ({ writ }: typeof few) =>
      async () =>
        assert.equal((await writ.audit.search(request)).data?.entries.length, rows);
    const { small, large } = await timeInTurns(ROUNDS, { small: search(few), large: search(many) });
    yield {
      name: `${name} among 1,000,000`,
      value: large,
      unit: 'ms',
      against: { name: 'among 1,000', value: small },
      atMost: 2,
    };
  }
}

/** The events that a search reads are appended to the real store directly, since a million steps would take long to run. */
async function history(actions: number) {
  const site = opened();
  const store = await openSqliteStore({ home: site.env.WRIT_HOME });
  const runs = actions / PER_RUN;
  for (let index = 0; index < runs; index++) {
    const [id, at] = [randomBytes(6).toString('hex'), Date.now() - (runs - index) * 60_000];
    const pushes = index % (runs / PUSHES) === 0;
    const named = { capability: 'sample', project: site.dir, actor: 'person' } as const;
    const events: object[] = [{ type: 'run.started', run: id, ...named, by: `user-${pushes ? 0 : index % 5}` }];
    for (let step = 0; step < PER_RUN; step++) {
      const [operation, resource] =
        pushes && step === 0
          ? ['git push', 'origin/main']
          : ['github issue create', `acme/repo-${(index + step) % 500}`];
      const common = { step: String(step), key: String(step), operation };
      events.push({ type: 'action.began', ...common, action: operation, resource, effect: 'write', verdict: 'allow' });
      events.push({ type: 'action.ended', ...common, outcome: 'succeeded' });
    }
    const journal = await store.create(id);
    const bodies = events.map((event) => JSON.stringify({ v: 1, at, ...event }));
    await journal.append({
      bodies,
      ledger: 'ended',
      summary: { id, ...named, status: 'succeeded', startedAt: at, endedAt: at },
    });
    await journal.release();
  }
  await store.close();
  return site;
}

async function pruning(): Promise<Row> {
  using sample = project();
  const megabytes = () => statSync(join(sample.env.WRIT_HOME, 'writ.db')).size / 1e6;
  const writ = createWrit({ cwd: sample.dir, env: sample.env });
  for (let index = 0; index < 100; index++) {
    writeFileSync(join(sample.dir, 'report'), randomBytes(50_000).toString('hex'));
    assert.ifError((await writ.run({ operation: 'files read report' })).error);
  }
  await writ.close();
  const before = megabytes();
  const later = createWrit({ cwd: sample.dir, env: sample.env });
  assert.ifError((await later.gc({ runs: true, olderThan: '0s' })).error);
  assert.ifError((await later.audit.verify()).error);
  await later.close();
  const name = 'the store of 100 runs that each read 100 kB, pruned and verified';
  return { name, value: megabytes(), unit: 'MB', against: { name: 'before', value: before }, atMost: 0.5 };
}

function opened() {
  const sample = project();
  const writ = createWrit({ cwd: sample.dir, env: sample.env });
  return {
    dir: sample.dir,
    env: sample.env,
    writ,
    [Symbol.asyncDispose]: () => writ.close().finally(sample[Symbol.dispose]),
  };
}
