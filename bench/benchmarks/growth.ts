import assert from 'node:assert/strict';
import { createWrit, type Writ } from '../../packages/sdk/src/index.ts';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { chain } from '../sides/capabilities.ts';

const ROUNDS = 3;

/** Each work is prepared for a size, and returns what is timed. */
type Work = { unit: string; size: number; prepare(writ: Writ, size: number): Promise<() => Promise<unknown>> };

const WORKS: Record<string, Work> = {
  'a run of': {
    unit: 'steps',
    size: 1000,
    prepare: async (writ, size) => () => succeed(writ.run(chain(size))),
  },
  'a program that prints': {
    unit: 'lines',
    size: 100_000,
    prepare: async (writ, size) => () => succeed(writ.run({ text: `steps: [{run: seq ${size}}]` })),
  },
  'verifying a history of': {
    unit: 'runs',
    size: 100,
    async prepare(writ, size) {
      for (let index = 0; index < size; index++) await succeed(writ.run(chain(20)));
      return () => succeed(writ.audit.verify());
    },
  },
};

/** Ten times the work against itself, timed inside the process, since start-up would flatter the ratio. */
export default async function* (): AsyncIterable<Row> {
  for (const [name, { unit, size, prepare }] of Object.entries(WORKS)) {
    await using few = opened();
    await using many = opened();
    const works = { small: await prepare(few.writ, size), large: await prepare(many.writ, size * 10) };
    const { small, large } = await timeInTurns(ROUNDS, works);
    const amount = (count: number) => `${count.toLocaleString('en-US')} ${unit}`;
    const against = { name: amount(size), value: small };
    yield { name: `${name} ${amount(size * 10)}`, value: large, unit: 'ms', against, atMost: 12 };
  }
}

function opened() {
  const sample = project({ 'writ.yaml': 'policy: {programs: [seq]}' });
  const writ = createWrit({ cwd: sample.dir, env: sample.env });
  return { writ, [Symbol.asyncDispose]: () => writ.close().finally(sample[Symbol.dispose]) };
}

async function succeed(reply: Promise<{ readonly error?: unknown }>): Promise<void> {
  assert.ifError((await reply).error);
}
