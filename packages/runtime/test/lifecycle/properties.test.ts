import { loadCharter } from '@writ/charter';
import { WritError } from '@writ/kernel';
import { openSqliteStore } from '@writ/store-sqlite';
import { cleanEnv, repository } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { beginRun, claimRun, compile, resumeRun } from '../../src/index.ts';
import { newSession } from '../../src/session/start.ts';
import { observedParts } from './world.ts';

const call = (args) => (tag) => [{ provider: 'platform', args, with: { tag } }];
const tools = ['platform get', 'platform post', 'platform send'];

/** Every kind of step, with every kind of action that it can take. A lane's first step runs `lanes.setup`. */
const STEPS = {
  read: call('get'),
  idempotent: call('put'),
  probed: call('post'),
  unrecoverable: call('send'),
  program: (tag) => [{ run: `touch ${tag}` }],
  gate: () => [{ gate: 'check' }],
  reader: (tag) => [{ agent: 'scripted', prompt: tag, access: 'read', tools }],
  editor: (tag) => [{ agent: 'scripted', prompt: tag, gates: ['check'], delegate: ['scripted'] }],
  clone: (tag, repo) => [{ repo, run: `touch ${tag}` }],
  land: (tag) => [
    { lane: tag, run: `touch ${tag}` },
    { land: tag, gates: ['check'] },
  ],
  idle: (tag) => [{ set: { [tag]: 1 } }, { wait: '1ms' }, { approve: tag }],
};

const FAULTS = [
  'none',
  'fail',
  'lose the reply',
  'cancel',
  'interrupt',
  'kill before',
  'kill after',
  'kill and cancel',
];

const CHARTER = {
  sandbox: 'off',
  lanes: { setup: ['true setup'] },
  gates: { check: { run: 'true check' } },
  policy: { defaults: { agent: { write: 'allow', destroy: 'allow' } } },
};

const seed = Number(process.env.WRIT_FUZZ_SEED ?? 15);
const numRuns = Number(process.env.WRIT_FUZZ_RUNS ?? 3);

/** Runs the steps, with `faults[n]` at the nth effect, and resumes until the run ends or waits for a person. */
async function runWith({ kinds, strategy, faults }) {
  const env = cleanEnv();
  const cwd = repository({ 'writ.yaml': JSON.stringify(CHARTER) });
  const remote = kinds.includes('clone') && repository();
  const store = await openSqliteStore({ home: env.WRIT_HOME });
  const [journal, effects, unannounced] = [[], [], []];
  let owner = null;

  const watched = (inner) => ({
    predecessorDead: true,
    knownLength: inner.knownLength,
    release: () => inner.release(),
    async append(batch) {
      if (owner.isDead) throw new WritError('store_failed', 'killed');
      await inner.append(batch);
      const events = batch.bodies.map((body) => JSON.parse(body));
      journal.push(...events);
      owner.stored.push(...events);
      if (batch.sync) owner.synced = owner.stored.length;
    },
  });

  async function effect(action, work) {
    const { session, stored, synced, stop } = owner;
    const cancel = () => store.post(session.run.id, { kind: 'cancel', by: 'test' });
    if (owner.isDead) throw new WritError('cancelled', 'killed');
    const isIt = ({ operation, params }) =>
      operation === action.operation && JSON.stringify(params).includes(action.tag);
    // A write's intent is on disk. A read's is in line for the next batch.
    const isAnnounced = action.writes
      ? openIn(stored).some((intent) => isIt(intent) && stored.indexOf(intent) < synced)
      : session.run.state.working.values().some((node) => node.openActions?.includes(action.operation));
    if (!isAnnounced) unannounced.push(action);

    const fault = faults[effects.push(action.operation) - 1] ?? 'none';
    if (fault === 'fail') throw new WritError('request_failed', 'refused');
    if (fault === 'interrupt') stop.abort();
    if (fault.includes('cancel')) await cancel();
    // An owner that another step's fault has killed will never read the message.
    if (fault === 'cancel') await vi.waitUntil(() => owner.isDead || session.run.state.root.closing, 30_000);
    const result = fault === 'kill before' ? undefined : await work();
    if (fault.startsWith('kill')) owner.isDead = true;
    if (owner.isDead) throw new WritError('cancelled', 'killed');
    if (fault === 'lose the reply') throw new WritError('network', 'no reply', { outcomeUnknown: true });
    return result;
  }

  const claim = async (id) => watched(await store.claim(id));
  const { parts, close } = observedParts({ env, store: { ...store, claim }, effect });
  const charter = await loadCharter({ cwd });
  const steps = kinds.map((kind, index) => ({ steps: STEPS[kind](`tag${index}`, remote) }));
  const content = JSON.stringify({ strategy, steps });
  const { plan } = await compile({ ...parts, charter }, { file: 'case.yaml', content });
  const request = { plan, charter, cwd, inputs: {}, actor: 'person', by: 'test' };

  try {
    for (let id = ''; !id || owner.isDead || owner.session.run.state.status === 'interrupted'; ) {
      owner = { stored: [], synced: 0, stop: new AbortController() };
      const options = { signal: owner.stop.signal, journal: async (run) => watched(await store.create(run)) };
      owner.session = await (id ? claimRun(parts, id, options) : newSession(parts, request, options));
      const started = await (id ? resumeRun : beginRun)(owner.session);
      id = started.id;
      await started.stopped.catch((error) => (owner.isDead ? undefined : Promise.reject(error)));
    }
  } finally {
    await Promise.all([close(), store.close()]);
  }
  return { journal, effects, unannounced, state: owner.session.run.state };
}

/** The intents that no `action.ended` has answered. */
function openIn(events) {
  const open = [];
  for (const event of events) {
    if (event.type === 'action.began') open.push(event);
    if (event.type !== 'action.ended') continue;
    const at = open.findLastIndex(
      (each) => each.key === event.key && each.operation === event.operation && (event.key || each.step === event.step),
    );
    if (at >= 0) open.splice(at, 1);
  }
  return open;
}

function expectGoverned({ journal, unannounced, state }) {
  expect(unannounced).toEqual([]);
  // `unsettled` is what a run shows as its unknown outcomes.
  expect(openIn(journal).filter(({ key, at }) => state.unsettled.get(key)?.at !== at)).toEqual([]);
  // Only a write to a platform can stay in doubt once its run has succeeded: an agent need not ask for it again.
  if (state.status === 'succeeded')
    expect([...state.unsettled.values()].filter(({ actor }) => actor !== 'agent')).toEqual([]);
}

test('without a fault, every kind of step is seen to act, and each action ends', async () => {
  const result = await runWith({ kinds: Object.keys(STEPS), strategy: 'sequential', faults: [] });
  expectGoverned(result);
  expect(result.journal.findLast(({ wait }) => wait).wait.message).toContain('tag10');
  expect(openIn(result.journal)).toEqual([]);
  expect(new Set(result.effects)).toEqual(
    new Set([...tools, 'platform put', 'command run', 'agent run', 'repo', 'land']),
  );
});

test.each(Object.keys(STEPS).slice(0, -1))(
  'under faults, each intent of %s and its neighbour comes before its effect, and ends or is in doubt',
  async (kind) => {
    const cases = fc.record({
      kinds: fc.constantFrom(...Object.keys(STEPS)).map((other) => [kind, other]),
      strategy: fc.constantFrom('sequential', 'graph'),
      faults: fc.array(fc.oneof(fc.constant('none'), fc.constantFrom(...FAULTS)), { minLength: 6, maxLength: 6 }),
    });
    await fc.assert(
      fc.asyncProperty(cases, async (given) => expectGoverned(await runWith(given))),
      { seed: seed + Object.keys(STEPS).indexOf(kind), numRuns, unbiased: true, endOnFailure: true },
    );
  },
);
