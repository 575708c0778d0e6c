// `node spawn.mjs COUNT PROGRAM spawn|execa` is the least that Node can do for a durable program: sync a page, start
// it, and read it. No small process that started programs for Writ could be faster.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fsyncSync, openSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';

const [count, program, way] = process.argv.slice(2);
const fromEngines = createRequire(new URL('../../packages/engines/', import.meta.url));
const options = { detached: true, stdio: ['ignore', 'pipe', 'pipe'] };
const start = {
  spawn: () => spawn(program, options),
  execa: () => fromEngines('execa').execa(program, { ...options, buffer: false }).nodeChildProcess,
}[way];

const journal = openSync('journal', 'w');
for (let index = 0; index < Number(count); index++) {
  writeSync(journal, Buffer.alloc(4096));
  fsyncSync(journal);
  const child = start();
  child.stdout.resume();
  child.stderr.resume();
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`${program} exited with ${status}`);
}
