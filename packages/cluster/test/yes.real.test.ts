import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cleanEnv, loopback, repository } from '@writ/testbed';
import { BUNDLE } from '@writ/testbed/cluster';
import { expect, onTestFinished, test } from 'vitest';
import { client, eventually, startCluster, statusOf, worker } from './cluster.ts';

const { postgres, variables } = await startCluster({ WRIT_TAKEOVER: '2s' });
const sql = (statement) => postgres.sql(variables.WRIT_DATABASE_URL, statement).trim();
const ASKS = [{ reason: 'approval', message: expect.stringContaining('http put') }];

/** A capability that writes before and after `between`. Policy asks about both. `/hold` answers when the test says. */
async function project(between) {
  const held = Promise.withResolvers();
  const { url, requests } = await loopback(({ path }) => (path === '/hold' ? held.promise : { status: 200 }));
  const put = (name) => `{provider: http, args: "put ${url}/${name}"}`;
  const text = `steps: [${put('first')}, ${between.replace('URL', url)}, ${put('second')}]`;
  const dir = repository({ 'writ.yaml': 'policy: {rules: [{ask: http put}]}', 'job.yaml': text });
  const writ = client(dir, variables);
  const sent = () => requests.filter(({ method }) => method === 'PUT').map(({ path }) => path);
  const waits = async () => (await writ.show({ run: 'last' })).data.waiting;
  return { dir, writ, text, requests, sent, waits, answer: () => held.resolve({ status: 200 }) };
}

const yesCount = () => sql("SELECT count(*) FROM writ.handovers WHERE orders LIKE '%yesBy%'");
const HOLD = '{provider: http, args: "get URL/hold"}';

test.each(['SIGINT', 'SIGKILL'])(
  '--yes ends with its command at %s, though a worker has the run in hand',
  async (signal) => {
    await worker(variables);
    const { dir, requests, sent, waits, answer } = await project(HOLD);
    const options = { cwd: dir, env: cleanEnv(variables), stdio: 'ignore' };
    const command = spawn(process.execPath, [BUNDLE, 'run', './job.yaml', '--yes'], options);
    onTestFinished(() => void command.kill('SIGKILL'));
    await eventually(() => requests.length).toBe(2);
    command.kill(signal);
    await once(command, 'exit');
    await eventually(yesCount).toBe('0');
    answer();

    await eventually(waits).toMatchObject(ASKS);
    expect(sent()).toEqual(['/first']);
  },
);

test('a yes ends with a call that is stopped during a wait, and another can be given', async () => {
  await worker(variables);
  const { writ, text, sent, waits } = await project('{wait: 3s}');
  const leaving = new AbortController();
  const onEvent = ({ type }) => type === 'run.waiting' && leaving.abort();
  const { error } = await writ.run({ text, yes: true }, { signal: leaving.signal, onEvent });
  expect(error.hint).toContain('waits where policy asks');

  await eventually(waits).toMatchObject(ASKS);
  expect(sent()).toEqual(['/first']);
  expect((await writ.resume({ run: 'last', yes: true })).data.status).toBe('succeeded');
});

test('a detached run keeps its yes through a wait, after its client has gone', async () => {
  await worker(variables);
  const { dir, writ, text } = await project('{wait: 1500ms}');
  const gone = client(dir, variables);
  const { id } = (await gone.run({ text, yes: true }, { detach: true })).data;
  await gone.close();
  await eventually(() => statusOf(writ, id)).toBe('succeeded');
});

test('a yes ends at a wait for a person, though the worker dies just as it has recorded the wait', async () => {
  const { writ, text, sent, waits } = await project('{approve: Go on?}, {wait: 1500ms}');
  const { id } = (await writ.run({ text, yes: true }, { detach: true })).data;
  // The worker cannot close its turn, so the kill finds it there.
  sql(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE SQLSTATE '57P03'; END $$;
    CREATE TRIGGER stuck BEFORE UPDATE OF served ON writ.handovers EXECUTE FUNCTION refuse()`);
  const dying = await worker(variables);
  await eventually(() => statusOf(writ, id)).toBe('waiting');
  await dying.stop('SIGKILL');
  sql('DROP TRIGGER stuck ON writ.handovers');
  expect(yesCount()).toBe('1');

  await Promise.all([
    writ.approve({ run: id }),
    eventually(() => sql('SELECT count(*) FROM writ.messages'))
      .toBe('1')
      .then(() => worker(variables)),
  ]);
  expect([await waits(), sent()]).toMatchObject([ASKS, ['/first']]);
});

test.each([
  ['the middle', '='],
  ['the tail', '>='],
])('a worker refuses a run with a write deleted from %s of its journal', async (_, comparison) => {
  await worker(variables);
  const { writ, text, sent } = await project('{approve: Go on?}');
  const { id } = (await writ.run({ text, yes: true })).data;
  sql(`DELETE FROM writ.entries WHERE run = '${id}' AND seq ${comparison}
    (SELECT seq FROM writ.entries WHERE run = '${id}' AND body LIKE '%"action.began"%')`);

  expect((await writ.resume({ run: id, yes: true })).error.code).toBe('journal_invalid');
  expect((await writ.audit.verify()).error.message).toContain(id);
  expect(sent()).toEqual(['/first']);
});
