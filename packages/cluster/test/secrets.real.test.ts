import { join } from 'node:path';
import { loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { kubeconfig } from '../../provider-kubernetes/test/harness.ts';
import { client, eventually, startCluster, statusOf, worker } from './cluster.ts';

const { variables } = await startCluster();
const [GIVEN, RENDERED] = ['c0rrect-h0rse/battery', 'tr0ub4dor-and-3'];
const secret = (name, password) =>
  `{apiVersion: v1, kind: Secret, metadata: {name: ${name}}, stringData: {password: "${password}"}}`;

test("a Secret's values are shown nowhere, and another worker sends them after the approval", async () => {
  const server = await loopback(({ method, body }) =>
    method === 'GET' ? { status: 404, body: {} } : { body: JSON.parse(body) },
  );
  const dir = repository({
    'writ.yaml': 'policy: {rules: [{ask: kubernetes apply}]}',
    'db.yaml': secret('rendered', RENDERED),
    config: kubeconfig(server.url),
  });
  const workers = { ...variables, KUBECONFIG: join(dir, 'config') };
  const steps = [
    { id: 'render', run: 'cat db.yaml' },
    {
      provider: 'kubernetes',
      args: 'apply',
      with: { manifest: `${secret('given', '${inputs.word}')}\n---\n\${steps.render.output.stdout}` },
    },
  ];
  const writ = client(dir, variables);
  const first = await worker(workers);
  const waiting = await writ.run({ text: JSON.stringify({ inputs: { word: {} }, steps }), inputs: { word: GIVEN } });
  expect(waiting.data.status).toBe('waiting');
  const run = waiting.data.id;
  await first.stop();

  await worker(workers);
  const done = await writ.approve({ run });
  await eventually(() => statusOf(writ, run)).toBe('succeeded');
  const sent = server.requests.filter(({ method, query }) => method === 'PATCH' && !query.dryRun);
  expect(sent.map(({ body }) => atob(JSON.parse(body).data.password))).toEqual([GIVEN, RENDERED]);
  const shown = JSON.stringify([waiting, done, await writ.logs({ run }), await Array.fromAsync(writ.audit.export())]);
  expect([GIVEN, RENDERED].flatMap((value) => [value, btoa(value)]).filter((value) => shown.includes(value))).toEqual(
    [],
  );
});
