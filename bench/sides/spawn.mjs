// `node spawn.mjs COUNT PROGRAM` is the least that Node can do for a durable program: sync a page, start it, read it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fsyncSync, openSync, writeSync } from 'node:fs';

const [count, program] = process.argv.slice(2);
const journal = openSync('journal', 'w');
for (let index = 0; index < Number(count); index++) {
  writeSync(journal, Buffer.alloc(4096));
  fsyncSync(journal);
  const child = spawn(program, { detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  child.stdout.resume();
  child.stderr.resume();
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`${program} exited with ${status}`);
}
