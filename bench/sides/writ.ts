// `node writ.ts chain|fan SIZE` runs one capability through the SDK, and prints its milliseconds as JSON.
import assert from 'node:assert/strict';
import { createWrit } from '../../packages/sdk/src/index.ts';
import { chain, fan } from './capabilities.ts';

const [shape, size] = process.argv.slice(2);
const writ = createWrit();

/** `whole` begins at the text, and `steps` at the run's first event. */
async function time(count: number) {
  const request = shape === 'chain' ? chain(count) : fan(count);
  const start = Date.now();
  const { data, error } = await writ.run(request);
  const end = Date.now();
  assert.deepEqual(error ?? data.outputs, { count });
  return { whole: end - start, steps: end - Date.parse(data?.startedAt ?? '') };
}

// A small run first loads the code and creates the store.
await time(10);
console.log(JSON.stringify(await time(Number(size))));
await writ.close();
