import type { Strategy } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { choreography } from './choreography.ts';
import { graph } from './graph.ts';
import { loop } from './loop.ts';
import { attempts, onConflict } from './mending.ts';
import { forEach, retry, until } from './repetition.ts';
import { sequential } from './sequential.ts';

const OWN = [sequential, graph, choreography, loop];
const COMPILED = [forEach, retry, until, attempts, onConflict];

/** The runtime's own strategies and the registered ones, by name. */
export function strategyTable(registered: readonly Strategy[]): ReadonlyMap<string, Strategy> {
  const own = new Map([...OWN, ...COMPILED].map((strategy) => [strategy.name, strategy]));
  const taken = registered.find(({ name }) => own.has(name));
  if (taken) throw new WritError('invalid', `the strategy name "${taken.name}" is Writ's own`);
  return new Map([...own, ...registered.map((strategy) => [strategy.name, strategy] as const)]);
}

/** Whether a file may name this strategy. */
export const isWritable = (strategy: Strategy): boolean => !COMPILED.includes(strategy);
