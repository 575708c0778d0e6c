export type Value = boolean | number | string;
export type Facts = Readonly<Record<string, Value>>;
export type Fact = readonly [name: string, value: Value];
/** Every fact that the problem mentions, always in the same order. */
export type World = ReadonlyMap<string, unknown>;

export interface Action {
  readonly id: string;
  readonly pre: Facts;
  readonly effects: Facts;
  readonly cost: number;
}

export interface Problem {
  readonly world: World;
  readonly goal: Facts;
  readonly actions: readonly Action[];
}

export function unmet(wanted: Facts, world: World): Fact[] {
  return Object.entries(wanted).filter(([name, value]) => world.get(name) !== value);
}

export const spell = ([name, value]: Fact): string => `${name}=${JSON.stringify(value)}`;
