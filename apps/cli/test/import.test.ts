import { expect, test } from 'vitest';
import { project } from './writ.ts';

const old = (step: string) => `Prose.\n\n\`\`\`runtime\nversion: v1\nworkflow:\n  - ${step}\n\`\`\`\n`;

test('import prints a capability that runs, or nothing but what it cannot convert', async () => {
  const { writ, pipe } = project({
    'good.md': old('{provider: files, args: [write, a.txt, hello]}'),
    'bad.md': old('{provider: jira}'),
  });
  const [good, bad] = await Promise.all([writ('import', 'good.md'), writ('import', 'bad.md')]);
  expect(await pipe(good.stdout, 'run', '-')).toMatchObject({ status: 0 });
  expect(bad).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('bad.md:6') });
});
