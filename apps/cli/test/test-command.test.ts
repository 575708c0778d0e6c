import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from './writ.ts';

const guide = readFileSync(join(import.meta.dirname, '../../../docs/testing.md'), 'utf8');

test("the guide's cases pass, and a case that fails exits with 1 and shows its line", async () => {
  const files = Object.fromEntries(
    [...guide.matchAll(/^```yaml\n# (\S+)\n(.*?)^```/gms)].map(([, name, text]) => [name, text]),
  );
  const { dir, writ } = project(files);
  expect(await writ('test')).toMatchObject({ status: 0, stdout: expect.stringMatching(/2 cases passed\n$/) });
  writeFiles(dir, { 'capabilities/thank.yaml': files['capabilities/thank.yaml'].replace('@', '') });
  const { status, stdout } = await writ('test', 'thank');
  expect(status).toBe(1);
  expect(stdout).toMatch(/should contain "@octocat"\n +capabilities\/thank.test.yaml:8:.*1 of 2 cases failed/s);
  writeFiles(dir, { 'capabilities/other.test.yaml': 'caess: []' });
  expect(await writ('test')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('1 of 2 cases failed, and 1 file cannot be run'),
  });
});

test('a recorded run is a case that passes, and a file that will not do stops the run first', async () => {
  const { dir, writ, json } = project({ 'mark.yaml': 'steps: [{run: touch marked}]' });
  expect((await writ('run', 'mark.yaml', '--record', 'mark.yaml')).status).toBe(2);
  expect(existsSync(join(dir, 'marked'))).toBe(false);
  expect((await writ('run', 'mark.yaml', '--record', 'mark.test.yaml')).stderr).toContain('writ test mark.test.yaml');
  expect(await json('test', 'mark.test.yaml')).toMatchObject({ status: 0, data: { passed: 1, failed: 0 } });
});
