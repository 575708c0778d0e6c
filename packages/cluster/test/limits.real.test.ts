import { loopback, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { client, eventually, sharedWorker, startCluster, workflows } from './cluster.ts';

const { temporal, variables } = await startCluster();
sharedWorker(variables);

/** The history of a run's latest workflow, once that has ended. */
async function historyOf(run) {
  const handle = (await workflows(temporal)).getHandle(`writ-${run}`);
  await handle.result();
  const { historyLength, historySize } = await handle.describe();
  return { historyLength, historySize };
}

test('a run of 100,000 steps and a 10 MB output leave Temporal a few kilobytes', async () => {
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

test('a variable that grows is stored by what was added, and the next worker reads it back', async () => {
  const writ = client(scratch(), variables);
  const lines = Array.from({ length: 200 }, (_, index) => `${index}é\0`.padEnd(1000, '.'));
  const text = `inputs: {lines: {type: list}}
steps:
  - set: {log: ""}
  - {id: each, for: "\${inputs.lines}", concurrency: 1, set: {log: "\${vars.log}\${item}"}}
  - approve: Go on?
outputs: {log: "\${vars.log}", middle: "\${steps.each.output[99].log}"}`;
  const { id: run } = (await writ.run({ text, inputs: { lines } })).data;
  const { outputs } = (await writ.approve({ run })).data;
  expect([outputs.log === lines.join(''), outputs.middle === lines.slice(0, 100).join('')]).toEqual([true, true]);
  const records = await Array.fromAsync(writ.audit.export({ run }));
  expect(records.reduce((sum, { body }) => sum + body.length, 0)).toBeLessThan(2e6);
  expect((await writ.audit.verify()).data.problems).toEqual([]);
});

test('a run that is woken again and again starts its history anew', async () => {
  const writ = client(scratch(), variables);
  const { id } = (await writ.run({ text: 'steps: [{approve: Go on?, timeout: 1h}]' })).data;
  for (let turn = 0; turn < 25; turn++) await writ.resume({ run: id });
  expect((await writ.approve({ run: id })).data.status).toBe('succeeded');
  expect((await historyOf(id)).historyLength).toBeLessThan(200);
});

test('the calls that reach a run during one long turn do not gather in its history', async () => {
  const replies = [];
  const { url } = await loopback((_, response) => void replies.push(response));
  const writ = client(scratch(), variables);
  const text = `steps: [{provider: http, args: "get ${url}", timeout: 10m}]`;
  const { id } = (await writ.run({ text }, { detach: true })).data;
  await eventually(() => replies.length).toBe(1);
  for (let call = 0; call < 50; call++) await writ.resume({ run: id }, { detach: true });
  replies[0].end();
  expect((await historyOf(id)).historyLength).toBeLessThan(30);
});
