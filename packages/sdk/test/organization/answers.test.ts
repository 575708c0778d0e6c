import { addRemote, git, loopback, repository, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const ASK = { 'writ.yaml': 'policy: {rules: [{ask: files *, if: "effect != \'read\'"}, {ask: git push}]}' };

/** A project whose first `posts` writes to the server lose their replies. */
async function doubtful(posts = 9) {
  const server = await loopback((_, response) => (posts-- > 0 ? void response.destroy() : { body: {} }));
  const opened = project({ 'writ.yaml': 'policy: {rules: [{allow: http *}]}' });
  const step = (more = '') => `{id: send, provider: http, args: post ${server.url}/orders${more}}`;
  return { ...opened, step, requests: server.requests };
}

test('a late answer says who was first, and the run keeps who said what', async () => {
  const { run, writ } = project();
  const { id, waiting } = (await run('steps: [{id: a, approve: Go?}]')).data;
  const { digest } = waiting[0];
  await writ.reject({ run: id, digest, by: 'bo', note: 'not today' });
  expect((await writ.approve({ run: id, digest })).error.message).toBe('bo has already rejected step a');
  await writ.resume({ run: id });
  expect((await writ.approve({ run: id, digest, by: 'ada' })).data.answers).toMatchObject([
    { step: 'a', kind: 'reject', by: 'bo', note: 'not today', message: 'Go?' },
    { step: 'a', kind: 'approve', by: 'ada', wentAhead: true },
  ]);
  expect((await writ.reject({ run: id, digest })).error).toMatchObject({
    code: 'conflict',
    message: 'ada has already approved step a, and it went ahead',
  });
  expect((await writ.showStep({ run: id, step: 'a' })).data.answers).toHaveLength(2);
});

test('an answer to an earlier sending repeats nothing', async () => {
  const { run, writ, step, requests } = await doubtful();
  const [{ digest }] = (await run(`steps: [${step()}]`)).data.waiting;
  const retry = () => writ.resolve({ run: 'last', step: 'send', as: 'retry', digest });
  expect((await retry()).data.waiting).toMatchObject([{ reason: 'in_doubt' }]);
  expect((await retry()).error.code).toBe('conflict');
  expect(requests).toHaveLength(2);
});

test.each([
  ['a later step', '', ', {id: use, set: {n: "${steps.send.output.body.id}"}}'],
  ['a later step, past a retry', ', retry: {attempts: 2}', ', {id: use, set: {n: "${steps.send.output.body.id}"}}'],
  ['its own expect', ', expect: "output.body.id == 7"', ''],
])('an output that %s lacks can be given afterwards, once', async (_, more, later) => {
  const { run, writ, step, requests } = await doubtful();
  await run(`steps: [${step(more)}${later}]\noutputs: {id: "\${steps.send.output.body.id}"}`);
  const done = { run: 'last', step: 'send', as: 'done' };
  const failed = await writ.resolve(done);
  expect(failed.data).toMatchObject({ status: 'failed', answers: [{ lacksOutput: true }] });
  expect(failed.error.hint).toContain('send --done --output');
  const output = { body: { id: 7 } };
  expect((await writ.resolve({ ...done, output, actor: 'agent' })).error.code).toBe('denied');
  const mended = await writ.resolve({ ...done, output, by: 'ada' });
  expect(mended.error).toBeNull();
  expect(mended.data).toMatchObject({ outputs: { id: 7 }, answers: [{ kind: 'done' }, { by: 'ada' }] });
  expect((await writ.resolve({ ...done, output })).error.code).toBe('invalid');
  expect(requests).toHaveLength(1);
  expect((await writ.audit.verify()).error).toBeNull();
});

test('a write whose file has changed since its diff was shown asks again', async () => {
  const { run, writ, dir, read } = project({ ...ASK, 'a.txt': 'one\n' });
  await run('steps: [{provider: files, args: write a.txt, with: {content: new}}]');
  writeFiles(dir, { 'a.txt': 'precious\n' });
  const again = (await writ.approve({ run: 'last' })).data;
  expect(again.waiting).toMatchObject([{ write: { changes: [{ before: 'precious\n' }] } }]);
  expect(again.answers[0].wentAhead).toBeUndefined();
  expect(read('a.txt')).toBe('precious\n');
  expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
  expect(read('a.txt')).toBe('new');
});

test('a push shows its commits and files, and those that it would remove', async () => {
  const dir = repository(ASK);
  addRemote(dir);
  const commit = (name) => {
    writeFiles(dir, { [name]: '' });
    git(dir, 'add', '--all');
    git(dir, 'commit', '-m', `Add ${name}`);
  };
  commit('old.txt');
  git(dir, 'push');
  git(dir, 'reset', '--hard', 'HEAD~');
  commit('new.txt');
  const { writ } = project(dir);
  const details = async (ref) =>
    (await writ.run({ operation: 'git push', args: ['origin', ref] })).data.waiting[0].write.details;
  const added = { commits: [expect.stringContaining('Add new.txt')], files: ['new.txt'] };
  expect(await details('HEAD:fresh')).toEqual(added);
  expect(await details('+main')).toEqual({ ...added, 'removed commits': [expect.stringContaining('Add old.txt')] });
});

test('runs are found by words, starter, date and need of a person', async () => {
  const { run, writ } = project();
  const start = async (step, by, env) => (await run(`inputs: {env: {}}\nsteps: [${step}]`, { env }, { by })).data.id;
  const asks = await start('{approve: Go?}', 'ada', 'Prod');
  const long = await start('{set: {a: 1}}', 'bo', `${'x'.repeat(20_000)} prod`);
  const other = await start('{set: {a: 1}}', 'ada', 'test');
  const ids = async (request) => (await writ.runs(request)).data.runs.map(({ id }) => id);
  expect((await writ.runs({ search: 'prod' })).data.runs).toMatchObject([
    { id: long, by: 'bo', inputs: {}, longInputs: ['env'] },
    { id: asks, by: 'ada', inputs: { env: 'Prod' } },
  ]);
  expect(await ids({ search: 'ada env=prod' })).toEqual([asks]);
  expect((await writ.runs({ startedBy: 'ada', limit: 1 })).data.cursor).toBe(other);
  expect(await ids({ startedBy: 'ada', cursor: other })).toEqual([asks]);
  expect([await ids({ since: '1h' }), await ids({ until: '1h' })]).toEqual([[other, long, asks], []]);
  expect((await writ.runs({ since: 'soon' })).error.code).toBe('invalid');
  expect(await ids({ needsPerson: true })).toEqual([asks]);
  await writ.approve({ run: asks });
  expect(await ids({ needsPerson: true })).toEqual([]);
});
