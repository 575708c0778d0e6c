import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold, initialState } from '../../src/model/state/fold.ts';
import { isSettled, lineage } from '../../src/model/state/state.ts';
import { schedule } from '../../src/schedule/schedule.ts';
import { capabilities, planOf, strategies } from './random-plans.ts';

/** Drives the scheduler with no I/O. `choices` decide which worker returns next, and how. */
function simulate(plan, choices) {
  const start = {
    type: 'run.started',
    at: 0,
    run: 'r',
    capability: 'c',
    project: '',
    cwd: '',
    actor: 'person',
    inputs: {},
    plan,
  };
  const state = initialState(start);
  const journal = [];
  const [dispatched, alarms, endings] = [new Set(), new Set(), new Map()];
  let turn = 0;
  const choose = (among) => choices[turn++ % choices.length] % among;

  const record = (event) => {
    const timed = { ...event, at: journal.length };
    fold(state, timed);
    journal.push(JSON.stringify(timed));
    const node = state.nodes.get(event.step);
    if (event.type === 'step.settled') endings.set(node, snapshot(node));
  };
  const tell = (...inputs) => {
    for (const input of inputs) {
      for (const command of schedule(strategies, state, input)) {
        if (command.do === 'record') inputs.push(command.event);
        if (command.do === 'record') record(command.event);
        else if (command.do === 'alarm') alarms.add(command.node);
        else dispatched.add(command.node);
      }
    }
  };
  const happen = (event) => {
    record(event);
    tell(event);
  };

  /** Lets one worker return. False if the run has ended, or only approvals are left and nobody answers. */
  const step = ({ answers }) => {
    while (state.status === 'running' && state.working.size === 0) {
      const before = journal.length;
      tell({ type: 'idle' });
      expect(journal.length, 'a run with no work must move by itself').toBeGreaterThan(before);
    }
    const asks = (node) => node.item.work.type === 'approve' && !node.closing && !answers;
    const ready = [...state.working].filter((node) => !asks(node));
    if (ready.length === 0) return false;
    const node = ready[choose(ready.length)];
    expect(dispatched.has(node), `${node.path} is at work without a command`).toBe(true);
    const [alarm] = [...alarms].filter((each) => !isSettled(each));
    if (alarm && choose(12) === 0) tell({ type: 'alarm', node: alarm });
    const success = { status: 'succeeded', output: node.item.work.values ?? null };
    const failure = { status: 'failed', error: { code: 'broken', message: 'broken' } };
    const ending = node.closing && choose(3) > 0 ? { status: 'cancelled' } : choose(5) === 0 ? failure : success;
    tell({ type: 'finished', node, ending });
    return true;
  };
  const go = ({ answers = true, steps = 5000 } = {}) => {
    let left = steps;
    while (left > 0 && step({ answers })) left--;
  };

  tell(start);
  const refolded = () => {
    const other = initialState(start);
    for (const body of journal) fold(other, JSON.parse(body));
    return other;
  };
  return { state, journal, endings, go, happen, refolded };
}

const snapshot = ({ status, output, error, endedAt, key, met }) =>
  JSON.stringify({ status, output, error, endedAt, key, met });
const picture = (state) => ({
  status: state.status,
  vars: [...state.vars],
  working: [...state.working].map(({ path }) => path),
  nodes: [...state.nodes].map(([path, node]) => [path, snapshot(node)]),
});

const forRandomRuns = (check) =>
  fc.assert(
    fc.asyncProperty(capabilities, fc.array(fc.nat(59), { minLength: 7, maxLength: 31 }), async (text, choices) =>
      check(simulate(await planOf(text), choices), choices),
    ),
    { seed: 3, numRuns: 80, endOnFailure: true },
  );

test('a run ends or waits for a person, no step starts twice, and nothing settled changes', () =>
  forRandomRuns(({ state, journal, endings, go }) => {
    go({ answers: false });
    if (state.status === 'running') {
      expect(new Set([...state.working].map(({ item }) => item.work.type))).toEqual(new Set(['approve']));
    }
    go();
    expect(['succeeded', 'failed']).toContain(state.status);
    expect([...state.nodes.values()].filter((node) => !isSettled(node))).toEqual([]);
    const starts = journal.map((body) => JSON.parse(body)).filter(({ type }) => type === 'step.started');
    expect(new Set(starts.map(({ step }) => step)).size).toBe(starts.length);
    for (const [node, ending] of endings) expect(snapshot(node)).toBe(ending);
  }));

test('cancelling reaches every descendant, and starts nothing but finally', () =>
  forRandomRuns(({ state, journal, go, happen }, [steps]) => {
    go({ steps: steps % 6 });
    if (state.status !== 'running') return;
    const since = journal.length;
    happen({ type: 'step.closing', step: '', status: 'cancelled' });
    const spared = [...state.working].filter((node) => !node.closing);
    expect(spared.filter((node) => !lineage(node).some(({ item }) => item.key === ':finally'))).toEqual([]);
    go();
    expect(state.status).toBe('cancelled');
    const later = journal.slice(since).map((body) => JSON.parse(body));
    expect(later.filter(({ type, step }) => type === 'step.started' && !step.includes(':finally'))).toEqual([]);
  }));

test('folding the journal gives the live state, at any point and across a resume', () =>
  forRandomRuns(({ state, go, happen, refolded }, [steps]) => {
    go({ steps: steps % 6 });
    expect(picture(refolded())).toEqual(picture(state));
    if (state.status === 'running') happen({ type: 'run.resumed' });
    go();
    if (state.status === 'failed') happen({ type: 'run.resumed', reopen: true });
    go();
    expect(['succeeded', 'failed']).toContain(state.status);
    expect(picture(refolded())).toEqual(picture(state));
  }));
