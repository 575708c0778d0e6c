import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, statuses, stepAt } from '../project.ts';

test('for gives its outputs in item order, goes on after a failure, and keeps ids within an iteration', async () => {
  const reply = await project().run(`
steps:
  - id: each
    for: [30, 0, 10]
    as: ms
    continueOnError: true
    steps:
      - {id: own, set: {v: "\${ms + index}"}, expect: "ms != 0"}
      - {wait: "\${ms}ms"}
    output: \${steps.own.output.v}
outputs:
  list: \${steps.each.output}
  items: \${steps.each.items.map(i, [i.item, i.status, i.error.?code.orValue('')])}`);
  expect(reply.outputs).toEqual({
    list: [30, null, 12],
    items: [
      [30, 'succeeded', ''],
      [0, 'failed', 'expectation_failed'],
      [10, 'succeeded', ''],
    ],
  });
});

test('for keeps to its concurrency', async () => {
  let [open, most] = [0, 0];
  const held = [];
  const server = await loopback(async () => {
    most = Math.max(most, ++open);
    await new Promise((release) => held.push(release) === 3 && held.splice(0).map((each) => each()));
    open--;
    return { body: {} };
  });
  const reply = await project().run(
    `steps: [{for: [1, 2, 3, 4, 5, 6], concurrency: 3, provider: http, args: get ${server.url}}]`,
  );
  expect([reply.status, most]).toEqual(['succeeded', 3]);
});

test('an if that reads the item goes with each item, and one that does not guards the list', async () => {
  const reply = await project().run(`
steps:
  - {id: odd, for: [1, 2, 3], if: "item % 2 == 1", set: {x: "\${item}"}}
  - {id: none, for: "\${vars.absent}", if: "has(vars.absent)", set: {x: 1}}
  - {id: empty, for: [], set: {x: 1}}`);
  expect(['odd', 'none', 'empty'].map((path) => stepAt(reply, path).output)).toEqual([
    [{ x: 1 }, null, { x: 3 }],
    null,
    [],
  ]);
});

test('the first success wins a race, and the losers are stopped', async () => {
  const reply = await project().run(`
steps:
  - {id: race, for: [1h, 1ms, 2h], completion: first, steps: [{wait: "\${item}"}], output: "\${item}"}
outputs: {winner: "\${steps.race.output}"}`);
  expect(reply.outputs).toEqual({ winner: '1ms' });
  expect(statuses(reply)).toMatchObject({ 'race[0]': 'cancelled', 'race[0]/1': 'cancelled', 'race[2]': 'cancelled' });
});

test.each([
  ['completion: 2', 'succeeded'],
  ['completion: 3', 'failed'],
  ['completion: 3, counts: settled', 'succeeded'],
  ['counts: settled', 'succeeded'],
  ['completion: all', 'failed'],
])('with two successes of four, %s has %s', async (keys, status) => {
  const reply = await project().run(`steps: [{for: [1, 2, 3, 4], ${keys}, set: {x: 1}, expect: "item > 2"}]`);
  expect(reply.status).toBe(status);
});

test('failFast starts no further item', async () => {
  const reply = await project().run(
    'steps: [{id: f, for: [1, 2, 3], concurrency: 1, failFast: true, set: {x: 1}, expect: "item != 2"}]',
  );
  expect(statuses(reply)).toEqual({ f: 'failed', 'f[0]': 'succeeded', 'f[1]': 'failed', 'f[2]': 'skipped' });
});

test('retry tries a failure again, and reuses the writes that succeeded', async () => {
  const { run, read } = project();
  const reply = await run(`
steps:
  - id: flaky
    retry: {attempts: 3, delay: 1ms}
    steps:
      - {provider: files, args: append once content=x}
      - {script: 'echo >> tries; test $(wc -l < tries) -eq 3'}`);
  expect(stepAt(reply, 'flaky')).toMatchObject({ status: 'succeeded', tries: 3 });
  expect([read('once'), read('tries')]).toEqual(['x', '\n\n\n']);
});

test('retry gives up after its attempts, and does not ask again after a refusal', async () => {
  const server = await loopback(({ path }) => ({ status: path === '/forbidden' ? 403 : 404, body: {} }));
  const { run } = project();
  const codes = [];
  for (const path of ['missing', 'forbidden']) {
    codes.push(
      (await run(`steps: [{provider: http, args: get ${server.url}/${path}, retry: {attempts: 3}}]`)).error.code,
    );
  }
  expect(codes).toEqual(['not_found', 'forbidden']);
  expect(server.requests.map(({ path }) => path)).toEqual(['/missing', '/missing', '/missing', '/forbidden']);
});

test('until repeats a read, takes a missing key as not yet, and times out', async () => {
  const server = await loopback(() => ({ body: server.requests.length < 3 ? {} : { state: 'ready' } }));
  const poll = (state, timeout) =>
    project().run(
      `steps: [{id: poll, provider: http, args: get ${server.url}, until: "output.body.state == '${state}'", every: 1ms, timeout: ${timeout}}]`,
    );
  expect(stepAt(await poll('ready', '1m'), 'poll')).toMatchObject({
    tries: 3,
    transport: 'rest',
    output: { body: { state: 'ready' } },
  });
  expect((await poll('gone', '50ms')).error).toMatchObject({ code: 'timeout', step: 'poll' });
});

const outage = (reads) => Array(reads).fill(502);

test.each([
  ['goes on after each outage', [202, ...outage(9), 202, ...outage(9), 200], undefined],
  ['gives up after ten failed reads in a row', [202, ...outage(10)], 'server_error'],
  ['ends at a failure that will not pass', [202, 404], 'not_found'],
])('until %s', async (_, replies, code) => {
  // Told to stay away this long, the engine does not repeat a request by itself.
  const headers = { 'retry-after': '3600' };
  const server = await loopback(() => ({ status: replies[server.requests.length - 1] ?? 200, headers, body: {} }));
  const { error } = await project().run(
    `steps: [{provider: http, args: get ${server.url}, until: output.status == 200, every: 1ms, timeout: 1h}]`,
  );
  expect([error?.code, server.requests.length]).toEqual([code, replies.length]);
});

test('onFailure sees the error, and finally runs for any ending', async () => {
  const text = (holds) => `
steps:
  - {id: work, set: {x: 1}, expect: {that: "${holds}", message: no good}}
  - {id: after, set: {x: 2}}
onFailure: [{id: cause, set: {cause: "\${error.message}"}}]
finally: [{id: tidy, set: {after: "\${steps.after.status}"}}]`;
  const failed = await project().run(text(false));
  expect(failed.error.message).toBe('no good');
  expect([':onFailure/cause', ':finally/tidy'].map((path) => stepAt(failed, path).output)).toEqual([
    { cause: 'no good' },
    { after: 'skipped' },
  ]);
  expect(statuses(await project().run(text(true)))).toMatchObject({
    ':onFailure': 'skipped',
    ':finally/tidy': 'succeeded',
  });
});

test("a compound's time limit stops its children, and its finally still runs", async () => {
  const reply = await project().run('steps: [{id: c, timeout: 20ms, steps: [{wait: 1h}], finally: [{set: {x: 1}}]}]');
  expect(reply.error).toMatchObject({ code: 'timeout', step: 'c' });
  expect(statuses(reply)).toMatchObject({ 'c/1': 'cancelled', 'c/:finally/1': 'succeeded' });
});

test('the steps of an item are labelled with it, and an output that fails is shown where it stands', async () => {
  const { run } = project();
  const reply = await run(`steps:
  - for: [a, {full_name: acme/b}, [c]]
    as: repo
    steps: [{set: {none: []}}]
outputs: {first: "\${vars.none[0]}"}`);
  const labels = reply.steps.filter(({ depth }) => depth === 1).map(({ label }) => label);
  expect(labels).toEqual(['repo = a', 'repo = acme/b', 'repo']);
  expect(reply.error).toMatchObject({ code: 'missing_key', position: { line: 5 } });
});

test.each([
  [true, 'up down up down ', undefined],
  [false, 'up down ', expect.stringContaining('not tried again')],
])('retry builds on nothing that finally has undone (idempotent: %s)', async (idempotent, log, hint) => {
  const { run, read } = project();
  const reply = await run(`steps:
  - retry: {attempts: 3}
    steps:
      - steps:
          - {script: printf 'up ' >> log, idempotent: ${idempotent}}
          - script: grep -q down log
        finally: [{script: printf 'down ' >> log}]`);
  expect([read('log'), reply.error?.hint]).toEqual([log, hint]);
});

test('a step that waited in vain for a failed one starts once a resume has mended that', async () => {
  const { run, resume, read } = project();
  const failed = await run(`strategy: graph
steps:
  - {id: flaky, script: 'test -e tried || ! touch tried'}
  - {startWhen: steps.flaky.status == 'succeeded', provider: files, args: write after content=x}`);
  expect((await resume(failed)).error).toBeNull();
  expect(read('after')).toBe('x');
});

test('where each item may fail, onFailure goes with each item and finally with the whole', async () => {
  const reply = await project().run(`steps:
  - set: {seen: ''}
  - for: [1, 2, 3]
    concurrency: 1
    continueOnError: true
    set: {n: "\${item}"}
    expect: output.n == 2
    onFailure: [{set: {seen: "\${vars.seen}failed "}}]
    finally: [{set: {seen: "\${vars.seen}end"}}]
outputs: {seen: "\${vars.seen}"}`);
  expect(reply.outputs).toEqual({ seen: 'failed failed end' });
});

test('a for that has written goes over the same items when it is tried again', async () => {
  const { run, read } = project({ 'todo/a': 'a', 'todo/b': 'b' });
  const reply = await run(`steps:
  - retry: {attempts: 2}
    steps:
      - {id: todo, provider: files, args: list todo}
      - for: \${steps.todo.output}
        concurrency: 1
        env: {FILE: "\${item.path}"}
        script: 'if [ $FILE = todo/b ] && mkdir tried; then exit 1; fi; cat $FILE >> done; rm $FILE'`);
  expect([reply.error, read('done')]).toEqual([null, 'ab']);
});
