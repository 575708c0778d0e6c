import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outOfReach } from '../src/goap/reach.ts';
import { search } from '../src/goap/search.ts';

const NAMES = ['a', 'b', 'c', 'd', 'e'];
const value = fc.constantFrom(true, true, false, 'x');
const facts = (minKeys, maxKeys) => fc.dictionary(fc.constantFrom(...NAMES), value, { minKeys, maxKeys });
const problems = fc.record({
  world: fc.tuple(...NAMES.map(() => value)).map((values) => new Map(NAMES.map((name, at) => [name, values[at]]))),
  goal: facts(1, 3),
  actions: fc
    .array(fc.record({ pre: facts(0, 2), effects: facts(1, 3), cost: fc.constantFrom(0.5, 1, 2, 3, 7) }), {
      minLength: 4,
      maxLength: 10,
    })
    .map((actions) => actions.map((action, at) => ({ id: `action${at}`, ...action }))),
});

const holds = (wanted, state) => Object.entries(wanted).every(([name, each]) => state[name] === each);

/** Follows every path, and turns back only where it has been before at no higher cost. */
function bruteForce({ world, goal, actions }) {
  const seen = new Map();
  const walk = (state, cost) => {
    if (seen.get(JSON.stringify(state)) <= cost) return Number.POSITIVE_INFINITY;
    seen.set(JSON.stringify(state), cost);
    const onward = actions.filter(({ pre }) => holds(pre, state));
    return holds(goal, state)
      ? cost
      : Math.min(...onward.map((each) => walk({ ...state, ...each.effects }, cost + each.cost)));
  };
  return walk(Object.fromEntries(world), 0);
}

test('the search finds a path as cheap as brute force does, or none where there is none', () => {
  const tally = { long: 0, none: 0 };
  for (const problem of fc.sample(problems, { seed: 9, numRuns: 1000 })) {
    const [found, best] = [search(problem), bruteForce(problem)];
    if ('missing' in found) {
      tally.none++;
      expect(best).toBe(Number.POSITIVE_INFINITY);
      expect(found.missing.length).toBeGreaterThan(0);
      expect(problem.goal).toMatchObject(Object.fromEntries(found.missing));
      continue;
    }
    if (found.path.length > 2) tally.long++;
    const state = Object.fromEntries(problem.world);
    for (const { pre, effects } of found.path) {
      expect(holds(pre, state)).toBe(true);
      Object.assign(state, effects);
    }
    expect(holds(problem.goal, state)).toBe(true);
    expect([found.cost, found.path.reduce((sum, { cost }) => sum + cost, 0)]).toEqual([best, best]);
    expect(outOfReach(problem).missing).toEqual([]);
  }
  expect(Math.min(tally.long, tally.none)).toBeGreaterThan(20);
});

const switches = (count) => Array.from({ length: count }, (_, at) => `s${at}`);
const turnOn = (id) => ({ id, pre: {}, effects: { [id]: true }, cost: 1 });
const allOn = (names) => Object.fromEntries(names.map((name) => [name, true]));
const allOff = (names) => new Map(names.map((name) => [name, false]));

test('forty independent goals are reached in the order written', () => {
  const names = switches(40);
  const found = search({ world: allOff(names), goal: allOn(names), actions: names.map(turnOn) });
  expect(found).toMatchObject({ path: names.map((id) => ({ id })), cost: 40 });
});

test('a search with too many states stops', () => {
  const names = switches(16);
  const last = { ...turnOn('done'), pre: allOn(names) };
  const problem = { world: allOff([...names, 'done']), goal: { done: true }, actions: [...names.map(turnOn), last] };
  expect(() => search(problem)).toThrow(/more than 20000 states/);
});
