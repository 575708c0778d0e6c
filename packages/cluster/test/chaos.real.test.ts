import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, loopback, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { client, eventually, startCluster, statusOf, worker } from './cluster.ts';

const RUNS = 200;
const { postgres, temporal, variables } = await startCluster({ WRIT_TAKEOVER: '6s' });

const THREE_WRITES = `inputs: {url: {}}
steps:
  - {provider: http, args: "post \${inputs.url}/1"}
  - {provider: http, args: "post \${inputs.url}/2"}
  - wait: 1100ms
  - {provider: http, args: "post \${inputs.url}/3"}`;

// A program's parent is the worker that started it.
const LANE = `inputs: {url: {}}
gates: {whole: {script: test -f begun -a -f finished}}
steps:
  - {lane: a, script: echo $PPID > begun, idempotent: true}
  - {provider: http, args: "get \${inputs.url}/hold", timeout: 10m}
  - {lane: a, script: echo $PPID > finished, idempotent: true}
  - {land: a, gates: [whole]}`;

/** Names its worker, and then writes twice. The test keeps the reply to the first write. */
const HELD = `inputs: {url: {}}
steps:
  - {id: who, script: echo $PPID, idempotent: true}
  - {id: held, timeout: 10m, provider: http, args: "post \${inputs.url}/hold", with: {body: {pid: "\${steps.who.output.stdout}"}}}
  - {provider: http, args: "post \${inputs.url}/after"}`;

test('200 runs on three workers outlast a kill, a freeze and restarts of Temporal and PostgreSQL', async () => {
  const mirror = scratch();
  git(mirror, 'init', '--quiet', '--bare');
  const dir = repository();
  const pristine = scratch();
  cpSync(join(dir, '.git'), pristine, { recursive: true });
  const held = new Map();
  const { url, requests } = await loopback(({ path, body }, response) => {
    if (!path.endsWith('/hold') || held.has(path)) return { status: 200 };
    held.set(path, { pid: Number(body?.pid), answer: () => response.end() });
    return undefined;
  });
  const writ = client(dir, variables);
  const start = async (text, name) =>
    (await writ.run({ text, inputs: { url: `${url}/${name}` } }, { detach: true })).data.id;
  const hold = async (text, name) => {
    const run = await start(text, name);
    await eventually(() => held.has(`/${name}/hold`)).toBe(true);
    return { run, ...held.get(`/${name}/hold`) };
  };
  const hire = () => worker({ ...variables, WRIT_MIRROR: mirror });
  const ordinary = new Map();
  /** Starts a quarter of the runs, and returns while they are writing. */
  const wave = async () => {
    const names = Array.from({ length: RUNS / 4 }, (_, index) => `run${ordinary.size + index}`);
    await Promise.all(names.map(async (name) => ordinary.set(await start(THREE_WRITES, name), name)));
    await eventually(() => requests.some(({ path }) => names.includes(path.split('/')[1]))).toBe(true);
  };

  // The first worker is alone at first, so the lane and the held write are its own.
  const killed = await hire();
  const [lane, cut] = await Promise.all([hold(LANE, 'lane'), hold(HELD, 'cut')]);
  const others = await Promise.all([hire(), hire()]);
  await wave();
  await killed.stop('SIGKILL');
  // Its machine is lost, and with it all that it had committed.
  rmSync(join(dir, '.git'), { recursive: true });
  cpSync(pristine, join(dir, '.git'), { recursive: true });
  await eventually(() => statusOf(writ, lane.run)).toBe('succeeded');

  const frozen = await hold(HELD, 'frozen');
  await wave();
  const sleeper = others.find(({ child }) => child.pid === frozen.pid);
  sleeper.child.kill('SIGSTOP');
  frozen.answer();
  await eventually(() => statusOf(writ, frozen.run)).toBe('waiting');
  sleeper.child.kill('SIGCONT');
  await eventually(sleeper.log).toContain(`run ${frozen.run} is left to another attempt`);

  await wave();
  await temporal.restart();
  await wave();
  await postgres.restart();

  const unsettled = async () => {
    const { runs } = (await writ.runs({ status: ['running', 'interrupted', 'waiting'], limit: 1000 })).data;
    if (runs.some(({ status }) => status !== 'waiting')) return runs;
    const views = await Promise.all(runs.map(async ({ id }) => (await writ.show({ run: id })).data));
    return views.filter(({ waiting }) => waiting[0]?.reason !== 'in_doubt');
  };
  await expect.poll(unsettled, { timeout: 200_000, interval: 1000 }).toEqual([]);

  const writes = requests.filter(({ method }) => method === 'POST').map(({ path }) => path);
  expect(writes).toHaveLength(new Set(writes).size);
  expect(writes.filter((path) => path.endsWith('/after'))).toEqual([]);
  const inDoubt = [cut.run, frozen.run];
  for (const [run, name] of ordinary) {
    if ((await statusOf(writ, run)) === 'succeeded') expect(writes).toContain(`/${name}/3`);
    else inDoubt.push(run);
  }
  for (const run of inDoubt) {
    const { waiting } = (await writ.show({ run })).data;
    expect(waiting).toMatchObject([{ message: expect.stringContaining('stopped before its outcome was recorded') }]);
  }
  // Only a write in flight can be left in doubt, and a worker has eight slots.
  expect(inDoubt.length).toBeLessThan(RUNS / 4);
  expect((await writ.audit.verify()).data).toMatchObject({ runs: RUNS + 3, problems: [] });

  const landed = (file) => Number(git(mirror, 'show', `writ/${lane.run}:${file}`));
  expect(landed('begun')).toBe(killed.child.pid);
  expect(others.map(({ child }) => child.pid)).toContain(landed('finished'));
  expect((await writ.resolve({ run: frozen.run, step: 'held', as: 'done' })).data.status).toBe('succeeded');
});
