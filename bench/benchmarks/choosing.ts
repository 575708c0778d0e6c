// What `agent: auto` loses by having to learn. It is a simulation: each agent passes a task with a fixed probability.
import { hash } from 'node:crypto';
import { chooseByRecord } from '../../packages/runtime/src/workers/agents/choice/auto.ts';
import type { Outcome } from '../../packages/runtime/src/workers/agents/choice/outcomes.ts';
import type { Benchmark } from '../frame/benchmark.ts';

const TASKS = 200;
const SEEDS = 100;
const FIELDS = [
  [0, 0.9],
  [0.3, 0.6],
  [0.6, 0.9],
  [0.8, 0.95],
  [0.2, 0.5, 0.8],
  [0.5, 0.6, 0.7],
  [0.1, 0.4, 0.6, 0.85],
];

const choosing: Benchmark = async function* () {
  for (const rates of FIELDS) {
    const worst = Math.max(...orders(rates).map(shortfall));
    const name = `pass rates ${rates.join(', ')}: passes lost against the best agent, in the worst order`;
    yield { name, value: worst * 100, unit: '%', atMost: 10 };
  }
};
export default choosing;

/** The share of the best agent's passes that `auto` misses, over all seeds. Both meet the same tasks. */
function shortfall(rates: readonly number[]): number {
  const agents = rates.map(String) as [string, ...string[]];
  let [auto, best] = [0, 0];
  for (let seed = 0; seed < SEEDS; seed++) {
    const outcomes: Outcome[] = [];
    for (let task = 0; task < TASKS; task++) {
      const difficulty = hash('sha1', `${seed} ${task}`, 'buffer').readUInt32BE() / 2 ** 32;
      const { agent } = chooseByRecord(agents, outcomes, 'task');
      const passed = difficulty < Number(agent);
      outcomes.push({ capability: 'task', agent, model: null, passed });
      auto += Number(passed);
      best += Number(difficulty < Math.max(...rates));
    }
  }
  return 1 - auto / best;
}

function orders(rates: readonly number[]): number[][] {
  if (rates.length === 0) return [[]];
  return rates.flatMap((first, index) => orders(rates.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}
