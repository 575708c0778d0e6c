import { readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { defineOperation, defineProvider } from '@writ/engine-api';
import { openSqliteStore } from '@writ/store-sqlite';
import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { kubeconfig } from '../../../provider-kubernetes/test/harness.ts';
import { last, site } from '../durability/site.ts';
import { stepAt } from '../project.ts';

const PASSWORD = 'c0rrect-h0rse/battery';
const SHORT = 'hunter2';
const PEM = ['-----BEGIN KEY-----', 'MIIEvQIBADANBgkqhkiG9w0B', 'AQEFAASCBKcwggSjAgEAAoIB', '-----END KEY-----'];
const TOKEN = 'AABF3JGZDX3P5PMEXLND6TS6FCWO6';
const HIDDEN = [PASSWORD, btoa(PASSWORD), SHORT, btoa(SHORT), PEM[1], PEM[2], TOKEN];

/** With its keys sorted, as kustomize prints it. */
const MANIFEST = `apiVersion: v1
data:
  password: ${btoa(PASSWORD)}
kind: Secret
metadata:
  name: db
stringData:
  key.pem: |
${PEM.map((line) => `    ${line}`).join('\n')}
  pin:    ${SHORT}
`;
const SENT = { data: { password: btoa(PASSWORD) }, stringData: { 'key.pem': `${PEM.join('\n')}\n`, pin: SHORT } };

/** A site with a cluster that takes any apply, and a GitHub that answers every write with a runner's token. */
async function platforms(files = {}, variables = {}) {
  const server = await loopback(({ method, path, body }) => {
    if (method === 'PATCH') return { body: typeof body === 'string' ? JSON.parse(body) : body };
    if (path.endsWith('/public-key')) return { body: { key: btoa('k'.repeat(32)), key_id: '1' } };
    return method === 'GET' ? { status: 404, body: {} } : { status: 201, body: { token: TOKEN, expires_at: 'soon' } };
  });
  const charter = 'policy: {rules: [{ask: kubernetes apply}, {allow: github *}]}';
  const place = site(
    { 'writ.yaml': charter, config: kubeconfig(server.url), ...files },
    { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token', ...variables },
  );
  place.env.KUBECONFIG = join(place.dir, 'config');
  const applied = () =>
    server.requests
      .filter(({ method, query }) => method === 'PATCH' && !query.dryRun)
      .map(({ body }) => (typeof body === 'string' ? JSON.parse(body) : body));
  return { ...place, server, applied };
}

/** Those of the values that are in a reply, the log, the export or a file of Writ's home. */
async function leaked({ writ, env }, ...replies) {
  const shown = [replies, await writ.logs(last), await writ.audit.tail(), await Array.fromAsync(writ.audit.export())];
  const files = readdirSync(env.WRIT_HOME, { withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = JSON.stringify(shown) + files.map(({ name }) => readFileSync(join(env.WRIT_HOME, name), 'latin1'));
  return HIDDEN.filter((value) => everything.includes(value));
}

/** A Secret's values as the cluster is given them. */
const stored = ({ data = {}, stringData }) => ({
  data: { ...data, ...Object.fromEntries(Object.entries(stringData).map(([key, value]) => [key, btoa(value)])) },
});
const applying = (manifest) => ({ provider: 'kubernetes', args: 'apply', with: { manifest } });
const secret = (fields) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, ...fields });
const capability = (steps, inputs = {}) => ({
  text: JSON.stringify({ inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, {}])), steps }),
  inputs,
});
const INPUTS = { encoded: btoa(PASSWORD), pem: SENT.stringData['key.pem'], code: SHORT };
const FILES = {
  'db.yaml': MANIFEST,
  'password.txt': btoa(PASSWORD),
  'render.js': `const text = require('fs').readFileSync('db.yaml', 'utf8');
    process.stdout.write(text.slice(0, 50));
    setTimeout(() => process.stdout.write(text.slice(50)), 30);`,
  'capabilities/store.yaml': capability(
    [
      applying(
        secret({ data: { password: '${inputs.a}' }, stringData: { 'key.pem': '${inputs.b}', pin: '${vars.c}' } }),
      ),
    ].toSpliced(0, 0, { set: { c: '${inputs.c}' } }),
    { a: '', b: '', c: '' },
  ).text,
};

test.each([
  ['written out', capability([applying(MANIFEST)])],
  ['given as an input', capability([applying('${inputs.manifest}')], { manifest: MANIFEST })],
  [
    'filled in from inputs',
    capability(
      [
        applying(`{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: \${inputs.encoded}},
          stringData: {key.pem: \${toJson(inputs.pem)}, pin: "\${inputs.code}"}}`),
      ],
      INPUTS,
    ),
  ],
  [
    'filled in by a called capability',
    capability([{ uses: 'store', with: { a: '${inputs.encoded}', b: '${inputs.pem}', c: '${inputs.code}' } }], INPUTS),
  ],
  [
    "filled in from a program's output",
    capability([
      { id: 'fetch', run: 'cat password.txt', idempotent: true, retry: { attempts: 2 } },
      applying(secret({ ...SENT, data: { password: '${steps.fetch.output.stdout}' } })),
    ]),
  ],
  [
    'read from a file',
    capability([{ id: 'file', provider: 'files', args: 'read db.yaml' }, applying('${steps.file.output.content}')]),
  ],
  ['printed by a program', capability([{ id: 'it', run: 'node render.js' }, applying('${steps.it.output.stdout}')])],
])('a Secret that is %s is shown and stored nowhere, and sent whole after its approval', async (_, request) => {
  const place = await platforms(FILES);
  const events = [];
  const plan = await place.writ.plan(request);
  const waiting = await place.writ.run(request, { onEvent: (event) => events.push(event) });
  expect(waiting).toMatchObject({ data: { status: 'waiting' } });
  expect(await leaked(place, plan, waiting, events)).toEqual([]);

  const done = await place.open().approve(last);
  expect(done.data.status).toBe('succeeded');
  expect(place.applied()).toMatchObject([stored(SENT)]);
  expect(await leaked(place, done)).toEqual([]);
});

test("a Secret's common values are masked under their keys, and nowhere else", async () => {
  const stringData = { user: 'admin', tls: 'true', port: '5432', state: 'succeeded', reason: 'approval', empty: '' };
  const words = 'admin says true on 5432, user: administrator';
  const place = await platforms();
  const request = capability([{ id: 'say', run: ['echo', words] }, applying(secret({ stringData }))]);
  const waiting = await place.writ.run(request);
  expect(stepAt(waiting, 'say').output.stdout).toBe(`${words}\n`);
  expect(JSON.stringify(waiting)).toContain('"user":"[secret kubernetes:db/user]"');
  expect((await place.open().approve(last)).data.status).toBe('succeeded');
  expect(place.applied()).toMatchObject([stored({ stringData })]);
});

const USE_TOKEN = { provider: 'files', args: 'write token', with: { content: '${steps.made.output.token}' } };
const MAKE_TOKEN = { id: 'made', provider: 'github', args: 'actions create-registration-token-for-repo acme/app' };

test.each([MAKE_TOKEN.args, 'api POST /repos/acme/app/actions/runners/registration-token'])(
  'the token from "github %s" is stored nowhere, and a later step gets it after a crash',
  async (args) => {
    const place = await platforms();
    const dying = place.failingAt(({ type, operation }) => type === 'action.began' && operation === 'files write');
    expect((await dying.run(capability([{ ...MAKE_TOKEN, args }, USE_TOKEN]))).error.code).toBe('store_failed');
    const done = await place.open().resume(last);
    expect(stepAt(done, 'made').output).toEqual({ token: '[secret github:token]', expires_at: 'soon' });
    expect([place.read('token'), place.server.requests.length]).toEqual([TOKEN, 1]);
    expect(await leaked(place, done)).toEqual([]);
  },
);

test("a token in a program's output, an Actions secret and a webhook's secret are stored nowhere", async () => {
  const place = await platforms({ 'reply.json': JSON.stringify({ token: TOKEN, expires_at: 'soon' }) });
  const steps = [
    { run: 'cat reply.json' },
    { provider: 'github', args: 'secret ensure acme/app PIN value=${inputs.code}' },
    { provider: 'github', args: 'repos create-webhook acme/app', with: { config: { secret: PASSWORD } } },
  ];
  const done = await place.writ.run(capability(steps, { code: SHORT }));
  expect(done.data.status).toBe('succeeded');
  expect(place.server.requests.at(-1).body).toEqual({ config: { secret: PASSWORD } });
  expect(await leaked(place, done)).toEqual([]);
});

test('a short secret is not shown as the name of an item', async () => {
  const place = await platforms();
  const step = { for: '${inputs.codes}', provider: 'github', args: 'secret ensure acme/app PIN value=${item}' };
  const text = JSON.stringify({ inputs: { codes: { type: 'list' } }, steps: [step] });
  const done = await place.writ.run({ text, inputs: { codes: [SHORT] } });
  expect(done.data.steps.at(-1)).toMatchObject({ status: 'succeeded', name: '0' });
  expect(JSON.stringify(done.data.steps)).not.toContain(SHORT);
});

test("a plugin's operation marks its own parameters and output", async () => {
  const rotate = defineOperation({
    name: 'rotate',
    summary: 'Exchange a password for new keys',
    params: z.strictObject({ old: z.string() }),
    output: z.unknown(),
    secretParams: ['old'],
    secretOutput: ['keys.*.value'],
    effect: 'write',
    transport: 'rest',
    why: 'It is an API',
    perform: async ({ old }) => ({ keys: [{ id: 'first', value: TOKEN }], note: `${old} is retired` }),
  });
  const place = await platforms();
  const writ = place.open({ providers: [defineProvider({ name: 'safe', summary: 'Keys', operations: [rotate] })] });
  const done = await writ.run(capability([{ id: 'it', provider: 'safe', args: `rotate old=${PASSWORD}` }]));
  expect(stepAt(done, 'it').output).toEqual({
    keys: [{ id: 'first', value: '[secret safe:keys.value]' }],
    note: '[secret safe:old] is retired',
  });
  expect(await leaked(place, done)).toEqual([]);
});

test('kept secrets need their key, outlive a failure, and are dropped once the run cannot go on', async () => {
  const place = await platforms({ 'not-ready': '' });
  const kept = async () => {
    const store = await openSqliteStore({ home: place.env.WRIT_HOME });
    const records = await store.records('secrets').list();
    await store.close();
    return records.filter(({ value }) => value.encrypted).length;
  };
  await place.writ.run(capability([MAKE_TOKEN, { run: 'cat ready' }, USE_TOKEN]));
  expect([await kept(), statSync(join(place.env.WRIT_HOME, 'secrets.key')).mode & 0o777]).toEqual([1, 0o600]);

  renameSync(join(place.dir, 'not-ready'), join(place.dir, 'ready'));
  const stranger = place.open({ env: { ...place.env, WRIT_SECRETS_KEY: 'another key' } });
  expect((await stranger.resume(last)).error).toMatchObject({ code: 'secret_missing' });
  expect((await place.open().resume(last)).data.status).toBe('succeeded');
  expect([place.read('token'), await kept()]).toEqual([TOKEN, 0]);
  expect((await place.open().resume(last)).data.status).toBe('succeeded');
});
