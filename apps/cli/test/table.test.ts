import { expect, test } from 'vitest';
import { project } from './writ.ts';

test("a table's cells stay text in Markdown and in CSV", async () => {
  const rows = [{ name: '=1+1', note: 'a | @b\n<i>' }];
  const { writ } = project({ 'rows.yaml': JSON.stringify({ steps: [{ set: {} }], outputs: { rows } }) });
  expect((await writ('run', 'rows.yaml', '--table', 'csv')).stdout).toBe('name,note\n\'=1+1,"a | @b\n<i>"\n');
  expect((await writ('show', 'last', '--table', 'markdown')).stdout).toContain('| `=1+1` | `a \\| @b <i>` |');
});

test('a trial ends with the items that failed in it', async () => {
  const each = { id: 'each', for: ['good', 'bad'], continueOnError: true, set: {}, expect: "item == 'good'" };
  const { writ } = project({ 'items.yaml': JSON.stringify({ steps: [each] }) });
  expect((await writ('plan', 'items.yaml', '--trial')).stdout).toMatch(/has 0 diffs\.\n✗ each > bad: .+\n\n/);
});
