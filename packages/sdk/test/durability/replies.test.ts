import { expect, test } from 'vitest';
import { last, site } from './site.ts';

const text = `steps:
  - {id: read, provider: files, args: read in.txt}
  - {for: [1, 2], set: {double: "\${item * 2}"}}
  - {provider: files, args: read missing, continueOnError: true}
outputs: {size: "\${size(steps.read.output.content)}"}`;

test.each([
  ['a small output', 'small'],
  ['a large output', 'é'.repeat(40_000)],
  ['a secret', 'key=hunter2-0123456789'],
])('the reply to a run with %s is what its journal shows later', async (_, content) => {
  const files = { 'writ.yaml': 'secrets: {KEY: {env: MY_KEY}}', 'in.txt': content };
  const { writ, open } = site(files, { MY_KEY: 'hunter2-0123456789' });
  const { data } = await writ.run({ text });
  expect(data.status).toBe('succeeded');
  expect(data).toEqual((await open().show(last)).data);
  expect(JSON.stringify(data)).not.toContain('hunter2');
});
