import { defineOperation, defineProvider } from '@writ/engine-api';
import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { project } from '../project.ts';

const TRANSPORTS = {
  rest: async ({ id }, { call }) => (await call({ method: 'POST', url: `/tickets/${id}/close` })).body,
  graphql: async ({ id }, { call }) =>
    (await call({ document: 'mutation($id: Int!) { close(id: $id) { id state } }', variables: { id }, writes: true }))
      .close,
};

const desk = (url, transport) =>
  defineProvider({
    name: 'desk',
    summary: 'Tickets',
    connect: async () => ({
      rest: { url, headers: async () => ({}) },
      graphql: { url: `${url}/graphql`, headers: async () => ({}) },
    }),
    operations: [
      defineOperation({
        name: 'ticket close',
        summary: 'Close a ticket',
        params: z.strictObject({ id: z.int() }),
        positionals: ['id'],
        output: z.object({ id: z.int(), state: z.string() }),
        effect: 'write',
        resource: ({ id }) => String(id),
        why: 'It is what this test moves',
        transport,
        perform: TRANSPORTS[transport],
      }),
    ],
  });

test('moving an operation to another transport changes the recorded transport and nothing else', async () => {
  const ticket = { id: 7, state: 'closed' };
  const server = await loopback(({ path }) => ({ body: path === '/graphql' ? { data: { close: ticket } } : ticket }));
  const stepOn = async (transport) => {
    const { run } = project(
      { 'writ.yaml': 'policy: {rules: [{ask: desk ticket close}]}' },
      { providers: [desk(server.url, transport)] },
    );
    const { data } = await run('steps: [{provider: desk, args: ticket close 7}]', {}, { yes: true });
    return { ...data.steps[0], startedAt: null, endedAt: null };
  };
  const [onRest, onGraphql] = [await stepOn('rest'), await stepOn('graphql')];
  expect(onRest).toMatchObject({ transport: 'rest', output: ticket, action: { verdict: 'ask' } });
  expect(onGraphql).toEqual({ ...onRest, transport: 'graphql' });
  expect(server.requests.map(({ path }) => path)).toEqual(['/tickets/7/close', '/graphql']);
});

test.each([
  ['a rate limit and then 201', [{ status: 403, headers: { 'retry-after': '0' } }, { status: 201 }], undefined, 2],
  ['a plain 403', [{ status: 403 }], 'forbidden', 1],
  ['a 422', [{ status: 422 }], 'unprocessable', 1],
])('%s reads the same in the reply and in the record', async (_, replies, code, sent) => {
  const server = await loopback(() => ({ body: { message: 'said so' }, ...replies[server.requests.length - 1] }));
  const { writ } = project({}, { env: { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' } });
  const reply = await writ.run({ operation: 'github api POST /repos/a/b/issues title=x' });
  const ended = (await writ.audit.tail()).data.events.filter(({ type }) => type === 'action.ended');
  expect([reply.error?.code, server.requests.length]).toEqual([code, sent]);
  expect(ended.map(({ outcome, error }) => [outcome, error?.code])).toEqual([[code ? 'failed' : 'succeeded', code]]);
});

test("a plan names the transport of an operation from a provider's catalogue", async () => {
  const { writ } = project({}, { env: { GITHUB_API_URL: (await loopback(() => ({}))).url, GH_TOKEN: 'dummy-token' } });
  const text = `steps:
  - {id: made, provider: github, args: issues create-milestone a/b title=x}
  - {provider: github, args: "issues get-milestone a/b \${steps.made.output.number}"}`;
  expect((await writ.plan({ text, file: 'task.yaml' })).data.steps).toMatchObject([
    { state: 'planned', transport: 'rest' },
    { state: 'later', transport: 'rest' },
  ]);
});

test('a GraphQL 200 with errors is a failure', async () => {
  const server = await loopback(() => ({ body: { data: null, errors: [{ message: 'no such field' }] } }));
  const { writ } = project(
    {},
    { env: { GITHUB_API_URL: server.url, GITHUB_GRAPHQL_URL: `${server.url}/graphql`, GH_TOKEN: 'dummy-token' } },
  );
  const reply = await writ.run({ operation: 'github graphql', args: ['{ viewer { nope } }'] });
  expect(reply).toMatchObject({
    ok: false,
    data: { status: 'failed' },
    error: { message: expect.stringContaining('no such field') },
  });
});

test('a change to a file that is cancelled has a known outcome', async () => {
  const appends = ['a', 'b', 'c'].map((name) => `{provider: files, args: append ${name} x}`);
  const { ok, data } = await project().run(`strategy: graph\ncompletion: first\nsteps: [${appends}]`);
  expect([ok, data.unknownOutcomes]).toEqual([true, []]);
});
