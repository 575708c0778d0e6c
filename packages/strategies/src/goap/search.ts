import { WritError } from '@writ/kernel';
import TinyQueue from 'tinyqueue';
import { type Action, type Fact, type Problem, unmet, type World } from './problem.ts';

/** The cheapest path; or, if there is none, what the nearest state still lacks. */
export type Found = { readonly path: readonly Action[]; readonly cost: number } | { readonly missing: readonly Fact[] };

const MOST_STATES = 20_000;

interface State {
  readonly world: World;
  readonly key: string;
  readonly cost: number;
  /** The least that the rest of the way can cost. */
  readonly ahead: number;
  readonly number: number;
  readonly from?: { readonly state: State; readonly action: Action };
}

/** A* over the facts. Throws `limit_reached` if there are too many states to tell. */
export function search(problem: Problem): Found {
  const { goal, actions } = problem;
  const estimate = estimator(problem);
  const cheapest = new Map<string, number>();
  // Of states that promise the same, the one nearest the goal goes first, and then the one that was found first.
  const open = new TinyQueue<State>(
    [],
    (a, b) => rounded(a.cost + a.ahead - b.cost - b.ahead) || a.ahead - b.ahead || a.number - b.number,
  );
  let count = 0;
  const reach = (world: World, cost: number, from?: State['from']) => {
    const key = JSON.stringify([...world.values()]);
    if (cost >= (cheapest.get(key) ?? Number.POSITIVE_INFINITY)) return;
    if (cheapest.set(key, cost).size > MOST_STATES) throw tooMany();
    open.push({ world, key, cost, ahead: estimate(world), number: count++, from });
  };

  let missing = unmet(goal, problem.world);
  reach(problem.world, 0);
  for (let state = open.pop(); state; state = open.pop()) {
    if (state.cost !== cheapest.get(state.key)) continue;
    const lacks = unmet(goal, state.world);
    if (lacks.length === 0) return { path: pathTo(state), cost: rounded(state.cost) };
    if (lacks.length < missing.length) missing = lacks;
    for (const action of actions) {
      if (unmet(action.pre, state.world).length > 0 || unmet(action.effects, state.world).length === 0) continue;
      reach(new Map([...state.world, ...Object.entries(action.effects)]), state.cost + action.cost, { state, action });
    }
  }
  return { missing };
}

/** Shares each action's cost among the goal's facts that it brings about, so the sum is never too high. */
function estimator({ goal, actions }: Problem): (world: World) => number {
  const shares = new Map<string, number>();
  for (const { effects, cost } of actions) {
    const names = Object.keys(effects).filter((name) => effects[name] === goal[name]);
    for (const name of names) shares.set(name, Math.min(cost / names.length, shares.get(name) ?? cost));
  }
  return (world) => unmet(goal, world).reduce((sum, [name]) => sum + (shares.get(name) ?? 0), 0);
}

function pathTo(state: State): Action[] {
  const path = [];
  for (let { from } = state; from; from = from.state.from) path.push(from.action);
  return path.reverse();
}

/** Without the error that adding fractions leaves. */
const rounded = (cost: number) => Math.round(cost * 1e9) / 1e9;

function tooMany(): WritError {
  return new WritError('limit_reached', `the search for a path to the goal met more than ${MOST_STATES} states`, {
    hint: 'Split the goal among nested steps, or order independent actions with "pre".',
  });
}
