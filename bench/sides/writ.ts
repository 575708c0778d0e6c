// `node writ.ts chain|fan SIZE` runs one capability through the SDK, and prints the milliseconds that it took.
import assert from 'node:assert/strict';
import { createWrit } from '../../packages/sdk/src/index.ts';
import { chain, fan } from './capabilities.ts';

const [shape, size] = process.argv.slice(2);
const writ = createWrit();

async function time(count: number): Promise<number> {
  const request = shape === 'chain' ? chain(count) : fan(count);
  const start = performance.now();
  const { data, error } = await writ.run(request);
  const elapsed = performance.now() - start;
  assert.deepEqual(error ?? data.outputs, { count });
  return elapsed;
}

// A small run first loads the code and creates the store.
await time(10);
console.log(await time(Number(size)));
await writ.close();
