import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, loopback, repository, writeFiles } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import { describe, expect, test } from 'vitest';
import { client, eventually, sharedWorker, startCluster, statusOf } from './cluster.ts';

const { variables } = await startCluster();
const CREDENTIALS = { DEPLOY_KEY: 'the-key-to-production' };
const CHARTER = `
secrets: {KEY: {env: DEPLOY_KEY}, ABSENT: {env: NOT_SET}}
policy:
  rules: [{ask: http put}, {deny: http delete, reason: Nothing is deleted}]`;

// With one slot, a waiting run that held its worker would stop every other run.
sharedWorker({ ...variables, ...CREDENTIALS }, '--slots', '1');

describe.each([
  ['the embedded default', CREDENTIALS],
  ['a cluster whose client has no credentials', variables],
])('on %s', (_, given) => {
  async function project(handle = () => ({ body: { n: 7 } })) {
    const dir = repository({ 'writ.yaml': CHARTER });
    const writ = client(dir, given);
    const { url, requests } = await loopback(handle);
    const run = (text, { yes, ...options } = {}) =>
      writ.run({ text: `inputs: {url: {}}\n${text}`, inputs: { url }, yes }, options);
    return { dir, writ, run, requests, sent: () => requests.map(({ method, path }) => `${method} ${path}`) };
  }

  test('values flow through requests, loops and programs, and each event is told once', async () => {
    const { writ, run } = await project();
    const told = [];
    const { ok, data } = await run(
      `steps:
  - {id: read, provider: http, args: "get \${inputs.url}"}
  - {id: each, for: [1, 2], run: [echo, "\${item * steps.read.output.body.n}"]}
outputs: {lines: "\${steps.each.output.map(each, each.stdout.trim())}"}`,
      { onEvent: (event) => told.push(event) },
    );
    expect([ok, data.outputs]).toEqual([true, { lines: ['7', '14'] }]);
    expect(told.map(({ seq }) => seq)).toEqual(
      (await Array.fromAsync(writ.events({ run: data.id }))).map(({ seq }) => seq),
    );
    expect((await writ.audit.verify()).data.problems).toEqual([]);
  });

  test('a secret reaches its request and is not stored', async () => {
    const { writ, run, requests } = await project();
    await run(`steps: [{provider: http, args: "post \${inputs.url}", with: {headers: {x-key: "\${secrets.KEY}"}}}]`);
    expect(requests[0].headers['x-key']).toBe(CREDENTIALS.DEPLOY_KEY);
    expect(JSON.stringify(await Array.fromAsync(writ.audit.export()))).not.toContain(CREDENTIALS.DEPLOY_KEY);
  });

  test.each([
    ['denied', `{provider: http, args: "delete \${inputs.url}"}`],
    ['secret_missing', `{run: "true", env: {KEY: "\${secrets.ABSENT}"}}`],
  ])('a run is refused as %s before its first step', async (code, step) => {
    const { run, sent } = await project();
    const { error, data } = await run(`steps: [{provider: http, args: "post \${inputs.url}"}, ${step}]`);
    expect([error.code, data.status, sent()]).toEqual([code, 'failed', []]);
  });

  test('an approval waits for a person, and yes answers policy alone, also after a pause', async () => {
    const { writ, run, sent } = await project();
    const text = `steps:
  - wait: 1200ms
  - {provider: http, args: "put \${inputs.url}/first"}
  - approve: Go on?
  - {provider: http, args: "put \${inputs.url}/second"}`;
    const { error, data } = await run(text, { yes: true });
    expect([error.code, data.waiting[0].message, sent()]).toEqual(['waiting', 'Go on?', ['PUT /first']]);
    expect((await writ.approve({ run: data.id })).data.waiting[0].message).toContain('http put');
    expect((await writ.reject({ run: data.id })).error.code).toBe('rejected');
    expect(sent()).toEqual(['PUT /first']);
  });

  test('resuming a failed run repeats only what failed', async () => {
    let status = 404;
    const { writ, run, sent } = await project(({ method }) => ({ status: method === 'GET' ? status : 201 }));
    const { data } = await run(
      `steps: [{provider: http, args: "post \${inputs.url}"}, {provider: http, args: "get \${inputs.url}"}]`,
    );
    expect((await writ.resume({ run: data.id })).error.code).toBe('not_found');
    status = 200;
    expect((await writ.resume({ run: data.id })).data.status).toBe('succeeded');
    expect(sent()).toEqual(['POST /', 'GET /', 'GET /', 'GET /']);
  });

  test('resuming asks first where a clean-up has written', async () => {
    const { writ, run, sent } = await project();
    const { data } = await run(`steps: [{run: "false"}]\nfinally: [{provider: http, args: "post \${inputs.url}"}]`);
    expect((await writ.resume({ run: data.id })).error.code).toBe('needs_confirmation');
    expect((await writ.resume({ run: data.id, yes: true })).error.code).toBe('exit_status');
    expect(sent()).toEqual(['POST /', 'POST /']);
  });

  test('a write with no reply is in doubt until a person settles it', async () => {
    const { writ, run, sent } = await project((_, response) => void response.destroy());
    const { data } = await run(`steps: [{id: send, provider: http, args: "post \${inputs.url}"}]`);
    expect(data.waiting).toMatchObject([{ step: 'send', reason: 'in_doubt' }]);
    expect((await writ.resolve({ run: data.id, step: 'send', as: 'done' })).data.status).toBe('succeeded');
    expect(sent()).toEqual(['POST /']);
  });

  test('cancelling stops a program and runs finally', async () => {
    const { dir, writ, run } = await project();
    const { data } = await run('steps: [{script: "echo ready; sleep 600"}]\nfinally: [{script: "echo done > log"}]', {
      detach: true,
    });
    await eventually(async () => (await writ.logs({ run: data.id })).data.lines.length).toBe(1);
    expect((await writ.cancel({ run: data.id })).data.status).toBe('cancelled');
    expect(readFileSync(join(dir, 'log'), 'utf8')).toBe('done\n');
  });

  test('runs with one lock take turns, and others pass them', async () => {
    const { writ, run, sent } = await project();
    const locked = (name, step) =>
      `lock: deploy\nsteps: [${step}, {provider: http, args: "post \${inputs.url}/${name}"}]`;
    const holder = await run(locked('holder', '{approve: Go on}'));
    const { data: next } = await run(locked('next', '{set: {n: 1}}'), { detach: true });
    await eventually(() => statusOf(writ, next.id)).toBe('waiting');
    await run(`steps: [{provider: http, args: "post \${inputs.url}/free"}]`);

    await writ.approve({ run: holder.data.id });
    await eventually(() => statusOf(writ, next.id)).toBe('succeeded');
    expect(sent()).toEqual(['POST /free', 'POST /holder', 'POST /next']);
    const types = (await Array.fromAsync(writ.events({ run: next.id }))).map(({ type }) => type);
    expect(types.filter((type) => type === 'run.resumed').length).toBeLessThan(2);
  });

  test('a lane is judged and landed on the branch of its run', async () => {
    const { dir, run } = await project();
    const { data } = await run(`gates: {noted: {run: test -f note}}
steps:
  - {lane: a, provider: files, args: write note, with: {content: kept}}
  - {land: a, gates: [noted]}`);
    expect(data.status).toBe('succeeded');
    expect(git(dir, 'show', `writ/${data.id}:note`)).toBe('kept');
  });

  test('an approval after a land shows the diff', async () => {
    const { run } = await project();
    const { data } = await run(`steps:
  - {lane: a, provider: files, args: write note content=kept}
  - land: a
  - {provider: http, args: "put \${inputs.url}"}`);
    expect(data.waiting).toMatchObject([{ landed: [{ diff: expect.stringContaining('+kept') }] }]);
  });

  test('a reload asks before it repeats, and sends no write twice', async () => {
    const { writ, run, sent } = await project();
    const [post, edit] = ['{provider: http, args: "post ${inputs.url}"}', '{provider: files, args: append log x}'];
    const { data } = await run(`steps: [${post}, ${edit}, {provider: files, args: read absent}]`);
    const reload = { run: data.id, text: `inputs: {url: {}}\nsteps: [{set: {a: 1}}, ${post}, ${edit}]` };
    expect((await writ.resume(reload)).error.code).toBe('needs_confirmation');
    expect((await writ.resume({ ...reload, yes: true })).data.status).toBe('succeeded');
    expect((await writ.resume({ run: data.id, from: '2', yes: true })).data.status).toBe('succeeded');
    expect(sent()).toEqual(['POST /']);
  });

  test("an agent's work is judged and landed, once a person has raised the budget that it used up", async () => {
    const { dir, writ, run } = await project();
    const { bin, turns } = await scriptedAgents(() => [{ write: { note: 'by an agent' } }]);
    writeFiles(dir, { 'writ.yaml': `sandbox: "off"\nagents: {claude: {command: [${join(bin, 'claude')}]}}` });
    const { data } = await run(`gates: {noted: {run: test -f note}}
budget: {tokens: 1}
steps:
  - {lane: a, agent: claude, prompt: Leave a note, gates: [noted]}
  - {lane: a, agent: claude, prompt: Check it, access: read}
  - {land: a, gates: [noted]}`);
    expect(data.waiting).toMatchObject([{ reason: 'budget' }]);
    expect((await writ.resume({ run: data.id, budget: { tokens: 1e6 } })).data.status).toBe('succeeded');
    expect([git(dir, 'show', `writ/${data.id}:note`), turns.length]).toEqual(['by an agent', 2]);
  });
});
