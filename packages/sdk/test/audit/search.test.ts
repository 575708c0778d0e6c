import { git } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';
import { site } from './site.ts';

const resourcesOf = (entries) => entries.flatMap(({ resources }) => resources);

test('it says who pushed to main, and who approved', async () => {
  const { dir, release, find } = site();
  const commit = git(dir, 'rev-parse', 'HEAD');
  git(dir, 'pack-refs', '--all');
  const { id } = await release();
  const pushes = await find({ action: 'git push', resource: '*/main', since: '1d' });
  expect(pushes).toMatchObject([
    { run: id, step: 'push', commit, resources: ['origin/main'], decision: 'ask', outcome: 'succeeded' },
  ]);
  expect(pushes[0]).toMatchObject({ by: 'starter', approvedBy: 'reviewer', signedOffBy: ['owner'] });
  expect(await find({ approver: 'reviewer' })).toEqual(pushes);
  expect(await find({ approver: 'owner', action: 'git push *' })).toEqual(pushes);
  expect(await find({ by: 'reviewer' })).toEqual([]);
});

test('a row follows its action from one search to the next', async () => {
  const { writ, write, find } = site();
  const outcomes = async () => (await find()).map(({ resources, outcome }) => `${resources} ${outcome}`);
  const ids = [];
  for (const name of ['a', 'b', 'c']) ids.push({ run: (await write(`asked/${name}`)).data.id });
  await write('barred/d');
  expect(await outcomes()).toEqual(['barred/d denied', 'asked/c waiting', 'asked/b waiting', 'asked/a waiting']);

  await writ.approve(ids[0]);
  await writ.reject({ ...ids[1], by: 'reviewer', note: 'no' });
  await writ.cancel(ids[2]);
  expect(await outcomes()).toEqual(['asked/a succeeded', 'barred/d denied', 'asked/c not_sent', 'asked/b rejected']);
  expect(await find({ resource: 'asked/b' })).toMatchObject([{ rejectedBy: 'reviewer', reason: 'no' }]);
  expect(resourcesOf(await find({ decision: 'deny' }))).toEqual(['barred/d']);
  expect(await find({ reindex: true })).toEqual(await find());
});

test('a run that is still going is found', async () => {
  const { writ, find } = site();
  const going = Promise.withResolvers();
  const text = 'steps: [{provider: files, args: write early content=x}, {id: pause, wait: 1h}]';
  await writ.run({ text }, { detach: true, onEvent: ({ step }) => step === 'pause' && going.resolve() });
  await going.promise;
  expect(await find()).toMatchObject([{ resources: ['early'], outcome: 'succeeded' }]);
});

test('pages of any filter add up to the same rows as a plain scan', async () => {
  const { writ, run } = project();
  const read = (paths, by) =>
    run(`steps: [{for: [${paths}], provider: files, args: "read \${item}", continueOnError: true}]`, {}, { by });
  await read(
    Array.from({ length: 230 }, (_, n) => `d${n}`),
    'one',
  );
  await read(['d7', 'other', `${'long/'.repeat(150)}d7`], 'two');
  const all = (await writ.audit.search({ limit: 1000 })).data.entries;
  expect(all).toHaveLength(233);
  for (const [filters, accepts] of [
    [{}, () => true],
    [{ resource: 'd*' }, (name) => name.startsWith('d')],
    [{ resource: '*7' }, (name) => name.endsWith('7')],
    [{ resource: '**/d7', by: 'two', action: 'files *' }, (name, by) => name.endsWith('d7') && by === 'two'],
  ]) {
    const from = async (cursor) => {
      const { data } = await writ.audit.search({ ...filters, limit: 7, cursor });
      return [...data.entries, ...(data.cursor ? await from(data.cursor) : [])];
    };
    const found = await from(undefined);
    expect(found).toEqual(all.filter(({ resources, by }) => accepts(resources[0], by)));
    expect(found.length).toBeGreaterThan(1);
  }
});

test('a date covers its whole day, and what is no time is refused', async () => {
  const { writ, write, find } = site();
  await write('a');
  const [{ at }] = await find();
  const day = (offset) => new Date(Date.parse(at) + offset * 86_400_000).toISOString().slice(0, 10);
  const ranges = [
    { since: day(0), until: day(0) },
    { since: at, until: at.slice(0, -1) },
    { since: day(1) },
    { until: day(-1) },
    { until: '1h' },
  ];
  expect(await Promise.all(ranges.map(async (range) => (await find(range)).length))).toEqual([1, 1, 0, 0, 0]);
  for (const bad of [
    { since: '2026-02-30' },
    { until: 'soon' },
    { since: '1d', until: '2d' },
    { cursor: 'x' },
    { limit: 0 },
  ])
    expect((await writ.audit.search(bad)).error.code).toBe('invalid');
});

test('no cell of the CSV is a formula', async () => {
  const { writ, write } = site();
  for (const by of ['=1+1', '@SUM(A1)', ' -2', 'a;+3', 'say "hi",\nyou']) await write('a', { by });
  const first = (await writ.audit.search({ format: 'csv', limit: 3 })).data;
  const { csv } = (await writ.audit.search({ format: 'csv', cursor: first.cursor })).data;
  const cells = [...(first.csv + csv).matchAll(/,(?:false|reported),(.*?),(?:person|actor),/gs)].map(
    ([, cell]) => cell,
  );
  expect(cells).toEqual(['by', '"say ""hi"",\nyou"', "a;'+3", " '-2", "'@SUM(A1)", "'=1+1"]);
});

test('a damaged run is named, and hides no other', async () => {
  const { writ, write, tamper } = site();
  const { id } = (await write('forged')).data;
  await write('sound');
  tamper(`UPDATE entries SET body = replace(body, 'forged', 'other') WHERE body LIKE '%action.began%'`);
  const { entries, damaged } = (await writ.audit.search()).data;
  expect([resourcesOf(entries), damaged]).toEqual([['sound'], [id]]);
});

test("a service finds only its own project's actions", async () => {
  const { write, env, find } = site();
  await write('theirs');
  const ours = project({}, { env: { WRIT_HOME: env.WRIT_HOME } });
  await ours.run('steps: [{provider: files, args: write ours content=x}]');
  const { writ } = await ours.writ.service();
  expect(resourcesOf((await writ.audit.search()).data.entries)).toEqual(['ours']);
  expect(resourcesOf(await find())).toEqual(['ours', 'theirs']);
});
