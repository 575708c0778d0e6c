import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';
import { measured } from '../frame/usage.ts';

const COUNT = 2000;
const text = (bytes: number) => randomBytes(bytes / 2).toString('hex');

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
    const stored = (count: number) => {
      using sample = project({
        'inputs.json': JSON.stringify({ lines: Array.from({ length: count }, () => text(200)) }),
        'append.yaml': `inputs: {lines: {type: list}}
steps:
  - set: {all: ${empty}}
  - {for: "\${inputs.lines}", concurrency: 1, set: {all: "${longer}"}}
outputs: {size: "\${size(vars.all)}"}`,
      });
      const { reply, ...usage } = measured(sample, 'run', 'append.yaml', '--inputs', 'inputs.json');
      assert.deepEqual(reply.error ?? reply.data.outputs, { size: count * each });
      const files = readdirSync(sample.env.WRIT_HOME).filter((name) => name.startsWith('writ.db'));
      return {
        ...usage,
        size: files.reduce((sum, name) => sum + statSync(join(sample.env.WRIT_HOME, name)).size, 0) / 1e6,
      };
    };
    const [whole, half] = [stored(COUNT), stored(COUNT / 2)];
    const name = `the store after 2,000 appends of 200 bytes to a ${kind}`;
    yield { name, value: whole.size, unit: 'MB', atMost: 10 };
    yield {
      name: 'the same',
      value: whole.size,
      unit: 'MB',
      against: { name: '1,000', value: half.size },
      atMost: 2.1,
    };
    yield { name: 'its peak memory', value: whole.megabytes, unit: 'MB' };
    yield { name: 'its processor time', value: whole.seconds, unit: 's' };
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
  yield { name: 'peak memory of 2,000 reads of 100 kB', value: running.megabytes, unit: 'MB', atMost: 250 };
  yield { name: 'its processor time', value: running.seconds, unit: 's' };
  const approving = measured(sample, 'approve', 'last');
  assert.deepEqual(approving.reply.error ?? approving.reply.data.outputs, { whole: COUNT });
  yield { name: 'peak memory of approving that run', value: approving.megabytes, unit: 'MB', atMost: 150 };
  yield { name: 'its processor time', value: approving.seconds, unit: 's' };
}

function* oneOutput(): Iterable<Row> {
  using sample = project({
    large: text(50e6),
    'read.yaml': `steps: [{id: read, provider: files, args: read large}]
outputs: {size: "\${size(steps.read.output.content)}"}`,
  });
  const { reply, megabytes, seconds } = measured(sample, 'run', 'read.yaml');
  assert.deepEqual(reply.error ?? reply.data.outputs, { size: 50e6 });
  yield { name: 'peak memory of one 50 MB output', value: megabytes, unit: 'MB', atMost: 250 };
  yield { name: 'its processor time', value: seconds, unit: 's' };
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
