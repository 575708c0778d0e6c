import { join } from 'node:path';
import { median, type Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { measured } from '../frame/usage.ts';
import { fan } from '../sides/capabilities.ts';

const ROUNDS = 3;

/** Time is taken inside the process, since start-up would flatter the ratio. Memory is that of the whole command. */
export default async function* (): AsyncIterable<Row> {
  const rounds = Array.from({ length: ROUNDS }, () => ({ small: time(10_000), large: time(100_000) }));
  yield {
    name: 'a fan-out over 100,000 items',
    unit: 'ms',
    value: median(rounds.map(({ large }) => large)),
    against: { name: '10,000 items', value: median(rounds.map(({ small }) => small)) },
    atMost: 12,
  };

  const { text, inputs } = fan(100_000);
  using sample = project({ 'fan.yaml': text, 'inputs.json': JSON.stringify(inputs) });
  const { megabytes } = measured(sample, 'run', 'fan.yaml', '--inputs', 'inputs.json');
  yield { name: 'peak memory of `writ run` over 100,000 items', unit: 'MB', value: megabytes, atMost: 400 };
}

function time(items: number): number {
  using sample = project();
  return JSON.parse(sample.node(join(import.meta.dirname, '../sides/writ.ts'), 'fan', String(items))).whole;
}
