import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { createWrit } from '../../src/index.ts';
import { project } from '../project.ts';

const TEXT = `steps:
  - id: group
    steps:
      - {id: save, provider: files, args: write out.txt, with: {content: private words}}
  - {id: sure, approve: Go on}
  - {id: load, provider: files, args: read absent.txt}
`;

test('a run is one trace of steps and actions, across its owners, and a plan leaves none', async () => {
  const collector = await loopback(() => ({ body: {} }));
  const variables = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=a%20b',
    OTEL_EXPORTER_OTLP_TIMEOUT: '50000',
  };
  const { dir, env, writ } = project({ 'capabilities/demo.yaml': TEXT }, { env: variables });
  await writ.plan({ capability: 'demo' });
  await writ.run({ capability: 'demo' });
  await writ.close();
  const next = createWrit({ cwd: dir, env });
  await next.approve({ run: 'last' });
  await next.close();

  const spans = collector.requests.flatMap(({ body }) => body.resourceSpans[0].scopeSpans[0].spans);
  const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name ?? null;
  expect(spans.map(({ name, parentSpanId, status }) => [name, nameOf(parentSpanId), status.code === 2])).toEqual([
    ['files write', 'step group/save', false],
    ['step group/save', 'step group', false],
    ['step group', 'run demo', false],
    ['step sure', 'run demo', false],
    ['files read', 'step load', true],
    ['step load', 'run demo', true],
    ['run demo', null, true],
  ]);
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
  expect(collector.requests[0]).toMatchObject({ path: '/v1/traces', headers: { 'x-team': 'a b' } });
  expect(JSON.stringify(spans)).not.toMatch(/private words|absent\.txt/);
});

test.each([
  [{}, ['application/x-protobuf']],
  [{ OTEL_SDK_DISABLED: 'true' }, []],
  [{ OTEL_TRACES_EXPORTER: 'none' }, []],
  [{ OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0' }, []],
])('with an endpoint and %o, the collector gets %o', async (variables, expected) => {
  const collector = await loopback(() => ({ body: '' }));
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_TIMEOUT: '50000', ...variables };
  const { writ, run } = project({}, { env });
  await run('steps: [{set: {a: 1}}]');
  await writ.close();
  expect([...new Set(collector.requests.map(({ headers }) => headers['content-type']))]).toEqual(expected);
});
