import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { project } from '../frame/project.ts';

const SMALL = `description: Greet someone.
inputs:
  name: {default: world}
steps:
  - provider: files
    args: write hello.txt
    with:
      content: Hello, \${inputs.name}!
`;

/** Whole commands through the bundle, with a warm compile cache, against a Node that does nothing. */
export default async function* (): AsyncIterable<Row> {
  using sample = project({ 'small.yaml': SMALL });
  const { bare, version, validate, run } = await timeInTurns(31, {
    bare: () => sample.node('-e', '0'),
    version: () => sample.writ('--version'),
    validate: () => sample.writ('validate', 'small.yaml'),
    run: () => sample.writ('run', 'small.yaml'),
  });
  const common = { unit: 'ms', against: { name: '`node -e 0`', value: bare } };
  yield { ...common, name: '`writ --version`', value: version, atMost: 1.7 };
  yield { ...common, name: '`writ validate` of a small file', value: validate, atMost: 3 };
  yield { ...common, name: '`writ run` of one step that writes a file', value: run, atMost: 4 };
}
