import { Client, Connection } from '@temporalio/client';
import { loopback, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { client, startCluster, worker } from './cluster.ts';

const { temporal, variables } = await startCluster();

/** The size of the history of a run's latest workflow. */
async function historyOf(run) {
  const connection = await Connection.connect({ address: temporal.address });
  onTestFinished(() => connection.close());
  const handle = new Client({ connection }).workflow.getHandle(`writ-${run}`);
  await handle.result();
  const { historyLength, historySize } = await handle.describe();
  return { historyLength, historySize };
}

test('a run of 100,000 steps and a 10 MB output leave Temporal a few kilobytes', async () => {
  await worker(variables);
  const body = 'é🙂 a'.repeat(1_250_000);
  const { url } = await loopback(() => ({ body }));
  const writ = client(scratch(), variables);
  const text = `inputs: {url: {}, items: {type: list}}
steps:
  - {id: many, for: "\${inputs.items}", concurrency: 500, set: {last: "\${item}"}}
  - {id: large, provider: http, args: "get \${inputs.url}"}
outputs: {steps: "\${size(steps.many.output)}", body: "\${steps.large.output.body}"}`;
  const items = Array.from({ length: 100_000 }, (_, index) => index);

  const { data } = await writ.run({ text, inputs: { url, items } });
  expect([data.outputs.steps, data.outputs.body === body]).toEqual([100_000, true]);
  const { historyLength, historySize } = await historyOf(data.id);
  expect(historyLength).toBeLessThan(30);
  expect(historySize).toBeLessThan(10_000);
});

test('a run that is woken again and again starts its history anew', async () => {
  await worker(variables);
  const writ = client(scratch(), variables);
  const { id } = (await writ.run({ text: 'steps: [{approve: Go on?, timeout: 1h}]' })).data;
  for (let turn = 0; turn < 25; turn++) await writ.resume({ run: id });
  expect((await writ.approve({ run: id })).data.status).toBe('succeeded');
  expect((await historyOf(id)).historyLength).toBeLessThan(200);
});
