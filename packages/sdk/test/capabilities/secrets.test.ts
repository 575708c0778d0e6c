import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project, stepAt } from '../project.ts';

const SECRET = 'sEcr3t/va+lue?9f81c2';
const CHARTER = { 'writ.yaml': 'secrets: {KEY: {env: MY_KEY}}\nenv: [WANTED]' };

test('a secret printed whole, in pieces, in base64 or in a URL is in no reply, log or stored byte', async () => {
  const server = await loopback(({ headers }) => ({ status: 400, body: `bad key ${headers['x-key']}` }));
  const print = `const key = process.env.KEY;
    console.log(key, btoa('user:' + key), 'https://x/?k=' + encodeURIComponent(key));
    process.stderr.write(key.slice(0, 7));
    setTimeout(() => process.stderr.write(key.slice(7)), 30);`;
  const { writ, env, read } = project({ ...CHARTER, 'print.js': print }, { env: { MY_KEY: SECRET } });
  const events = [];
  const text = `
steps:
  - {id: print, run: node print.js, env: {KEY: "\${secrets.KEY}"}}
  - {provider: files, args: write copy, with: {content: "\${steps.print.output.stderr}"}}
  - {provider: http, args: get ${server.url}, with: {headers: {x-key: "\${secrets.KEY}"}}}`;
  const reply = await writ.run({ text }, { onEvent: (event) => events.push(event) });
  const shown = [reply, events, await writ.plan({ text }), await writ.logs({ run: 'last' }), await writ.audit.tail()];
  await writ.close();
  const files = readdirSync(env.WRIT_HOME, { withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = JSON.stringify(shown) + files.map(({ name }) => readFileSync(join(env.WRIT_HOME, name), 'latin1'));

  for (const piece of [
    SECRET.slice(0, 7),
    SECRET.slice(7),
    encodeURIComponent(SECRET),
    btoa(`user:${SECRET}`).slice(8, 28),
  ]) {
    expect(everything).not.toContain(piece);
  }
  expect(stepAt(reply, 'print').output.stderr).toBe('[secret KEY]');
  expect([read('copy'), server.requests[0].headers['x-key']]).toEqual([SECRET, SECRET]);
});

test('a child gets only the variables that are listed', async () => {
  const variables = { MY_KEY: SECRET, ODD_NAME: 'token-1', GH_TOKEN: 'token-2', WANTED: 'yes' };
  const reply = await project(CHARTER, { env: variables }).run('steps: [{id: env, run: env}]');
  const names = stepAt(reply, 'env').output.stdout.match(/^\w+/gm);
  expect(names.filter((name) => name in variables)).toEqual(['WANTED']);
});

test('a missing secret stops the run before its first step', async () => {
  const { run, dir } = project(CHARTER);
  const reply = await run('steps: [{run: touch early}, {run: env, env: {KEY: "${secrets.KEY}"}}]');
  expect(reply.error).toMatchObject({ code: 'secret_missing', hint: expect.stringContaining('MY_KEY') });
  expect(readdirSync(dir)).toEqual(['writ.yaml']);
});

test('a call takes a secret as an input, across a wait, and no message quotes a part of it', async () => {
  const callee = `
inputs: {key: {}}
failFast: false
steps:
  - approve: Go on?
  - {provider: files, args: write copy, with: {content: "\${inputs.key}"}}
  - for: [60, 70, 180, 190]
    run: echo \${'${'-'.repeat(190)}'.substring(0, item) + inputs.key}`;
  const { run, writ, read } = project({ ...CHARTER, 'capabilities/callee.yaml': callee }, { env: { MY_KEY: SECRET } });
  await run('steps: [{uses: callee, with: {key: "${secrets.KEY}"}}]');
  const reply = await writ.approve({ run: 'last' });
  expect(read('copy')).toBe(SECRET);
  expect(reply.error.failures).toHaveLength(4);
  expect(JSON.stringify(reply)).not.toContain(SECRET.slice(0, 5));
});

test('a secret is masked within a URL, and no error quotes a piece of it', async () => {
  const server = await loopback(() => ({ status: 404, body: '' }));
  const { run } = project(
    { 'writ.yaml': 'secrets: {KEY: {env: KEY}}' },
    { env: { KEY: `hidden/é+ '${'x'.repeat(40)}` } },
  );
  for (const url of [`${server.url}/\${secrets.KEY}?a=\${secrets.KEY}`, '${fromJson(secrets.KEY)}']) {
    const reply = await run(`steps: [{provider: http, args: get, with: {url: "${url}"}}]`);
    expect(reply.error.message).toContain('[secret KEY]');
    expect(JSON.stringify(reply)).not.toContain('hidden');
  }
});
