import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '../frame/benchmark.ts';
import { langGraphSide } from '../frame/langgraph.ts';
import { project } from '../frame/project.ts';
import { measured, measuredScript } from '../frame/usage.ts';

const COUNT = 2000;
const text = (bytes: number) => randomBytes(bytes / 2).toString('hex');

/** What LangGraph takes for the same work, which must give the same result. */
function peer(sample: ReturnType<typeof project>, work: string, expected: object) {
  const { reply, ...usage } = measuredScript(sample, langGraphSide('values.mjs'), work);
  assert.deepEqual(reply, expected);
  return usage;
}

const beside = (value: number) => ({ name: 'LangGraph with SQLite', value });

type Usage = ReturnType<typeof peer>;

function* rowsOf(work: string, ours: Usage, theirs: Usage, atMost?: number): Iterable<Row> {
  yield { name: `peak memory of ${work}`, value: ours.megabytes, unit: 'MB', beside: beside(theirs.megabytes), atMost };
  yield { name: 'its processor time', value: ours.seconds, unit: 's', beside: beside(theirs.seconds) };
}

/** A database with its write-ahead log, in MB. */
function sizeOf(folder: string, database: string): number {
  const files = readdirSync(folder).filter((name) => name.startsWith(database));
  return files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6;
}

/** What large and growing values cost. Memory and time are those of a whole process. */
export default async function* (): AsyncIterable<Row> {
  yield* appends();
  yield* reads();
  yield* oneOutput();
  yield* doubling();
}

function* appends(): Iterable<Row> {
  for (const [kind, empty, longer, each] of [
    ['text', '""', `\${vars.all}\${item}`, 200],
    ['list', '[]', `\${vars.all + [item]}`, 1],
  ] as const) {
    const filesFor = (count: number) => ({
      'inputs.json': JSON.stringify({ lines: Array.from({ length: count }, () => text(200)) }),
      'append.yaml': `inputs: {lines: {type: list}}
steps:
  - set: {all: ${empty}}
  - {for: "\${inputs.lines}", concurrency: 1, set: {all: "${longer}"}}
outputs: {size: "\${size(vars.all)}"}`,
    });
    const append = (sample: ReturnType<typeof project>, count: number) => {
      const { reply, ...usage } = measured(sample, 'run', 'append.yaml', '--inputs', 'inputs.json');
      assert.deepEqual(reply.error ?? reply.data.outputs, { size: count * each });
      return { ...usage, size: sizeOf(sample.env.WRIT_HOME, 'writ.db') };
    };
    using sample = project(filesFor(COUNT));
    using smaller = project(filesFor(COUNT / 2));
    const [whole, half] = [append(sample, COUNT), append(smaller, COUNT / 2)];
    const theirs = peer(sample, kind, { size: COUNT * each });
    const name = `the store after 2,000 appends of 200 bytes to a ${kind}`;
    yield { name, value: whole.size, unit: 'MB', beside: beside(sizeOf(sample.dir, 'langgraph.db')), atMost: 10 };
    yield {
      name: 'the same',
      value: whole.size,
      unit: 'MB',
      against: { name: '1,000', value: half.size },
      atMost: 2.1,
    };
    yield* rowsOf('those appends', whole, theirs);
  }
}

/** Every file is different, and after the approval a step reads every output again. */
function* reads(): Iterable<Row> {
  const files = Array.from({ length: COUNT }, (_, index) => [`data/${index}`, text(100_000)]);
  using sample = project({
    ...Object.fromEntries(files),
    'read.yaml': `steps:
  - {id: all, provider: files, args: list data}
  - {id: read, for: "\${steps.all.output}", provider: files, args: "read \${item.path}"}
  - approve: Go on?
outputs: {whole: "\${steps.read.output.filter(file, file.content != '').size()}"}`,
  });
  const running = measured(sample, 'run', 'read.yaml');
  assert.equal(running.reply.data?.status, 'waiting', running.reply.error?.message);
  yield* rowsOf('2,000 reads of 100 kB', running, peer(sample, 'reads', { status: 'waiting' }), 250);
  const approving = measured(sample, 'approve', 'last');
  assert.deepEqual(approving.reply.error ?? approving.reply.data.outputs, { whole: COUNT });
  yield* rowsOf('approving that run', approving, peer(sample, 'approve', { whole: COUNT }), 150);
}

function* oneOutput(): Iterable<Row> {
  using sample = project({
    large: text(50e6),
    'read.yaml': `steps: [{id: read, provider: files, args: read large}]
outputs: {size: "\${size(steps.read.output.content)}"}`,
  });
  const { reply, ...usage } = measured(sample, 'run', 'read.yaml');
  assert.deepEqual(reply.error ?? reply.data.outputs, { size: 50e6 });
  yield* rowsOf('one 50 MB output', usage, peer(sample, 'large', { size: 50e6 }), 250);
}

function* doubling(): Iterable<Row> {
  using sample = project({
    'double.yaml': `steps:
  - set: {text: ab}
  - {for: [${Array.from({ length: 40 }, (_, index) => index)}], concurrency: 1, set: {text: "\${vars.text}\${vars.text}"}}`,
  });
  const { reply, megabytes } = measured(sample, 'run', 'double.yaml');
  assert.match(reply.error.failures[0].message, /over the limit/);
  yield { name: 'peak memory of a text that doubles until it is refused', value: megabytes, unit: 'MB' };
}
