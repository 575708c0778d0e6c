import { type Action, type Fact, type Problem, spell, unmet } from './problem.ts';

/**
 * The facts of the goal that stay out of reach even if no action ever undid another, and the facts behind them that
 * no action brings about. It takes no search, so it answers however many states there are.
 */
export function outOfReach({ world, goal, actions }: Problem): { missing: Fact[]; causes: Fact[] } {
  const made = new Set<string>();
  const lacking = (facts: Action['pre']) => unmet(facts, world).filter((fact) => !made.has(spell(fact)));
  for (let before = -1; made.size > before; ) {
    before = made.size;
    for (const { pre, effects } of actions) {
      if (lacking(pre).length === 0) for (const fact of Object.entries(effects)) made.add(spell(fact));
    }
  }

  const missing = lacking(goal);
  const wanted = new Map(missing.map((fact) => [spell(fact), fact]));
  const causes: Fact[] = [];
  for (const [name, value] of wanted.values()) {
    const makers = actions.filter(({ effects }) => effects[name] === value);
    if (makers.length === 0) causes.push([name, value]);
    for (const fact of makers.flatMap(({ pre }) => lacking(pre))) wanted.set(spell(fact), fact);
  }
  return { missing, causes };
}
