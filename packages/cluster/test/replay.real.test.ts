import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';

/** Made by `temporal workflow show --output json`. Add to them, and never change one that a release has written. */
const FOLDER = join(import.meta.dirname, 'histories');

test('the workflows that an earlier version began can go on', async () => {
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  const workflowsPath = join(import.meta.dirname, '../src/temporal/workflow.ts');
  const histories = readdirSync(FOLDER).map((file) => ({
    workflowId: file,
    history: JSON.parse(readFileSync(join(FOLDER, file), 'utf8')),
  }));
  const replayed = await Array.fromAsync(Worker.runReplayHistories({ workflowsPath }, histories));
  expect(replayed.map(({ workflowId, error }) => [workflowId, error])).toEqual([
    ['run.json', undefined],
    ['schedules.json', undefined],
  ]);
});
