// `node write-fixture.ts NAME` writes fixtures/NAME: a store as this version leaves it, which every later one must
// open and resume. Add one for each release that changes what is stored, and never rewrite one that was released.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { json } from 'node:stream/consumers';
import { createWrit } from '../../src/index.ts';

const RUNS = {
  succeeded: `inputs: {long: {}}
steps:
  - {id: keep, set: {long: "\${inputs.long}"}}
outputs: {length: "\${size(vars.long)}"}`,
  waiting: `lock: release
steps:
  - {id: doubles, for: [1, 2], set: {double: "\${item * 2}"}}
  - {id: sure, approve: Release?}
outputs: {doubles: "\${steps.doubles.output}", by: "\${steps.sure.output.by}"}`,
  failed: `steps:
  - {id: first, provider: github, args: issue create a/b title=First}
  - {id: second, provider: github, args: issue create a/b title=Refused, retry: {attempts: 2}}
outputs: {first: "\${steps.first.output.number}", second: "\${steps.second.output.title}"}`,
  interrupted: `steps:
  - {id: secret, provider: github, args: api GET /user}
  - {id: landed, provider: github, args: issue create a/b title=Landed}
  - {id: after, provider: github, args: "issue create a/b title=\${steps.secret.output.login}"}
outputs: {landed: "\${steps.landed.output.number}"}`,
};

const [name = ''] = process.argv.slice(2);
assert.match(name, /^\w[\w.-]*$/, 'give the fixture a name, such as the version that writes it');
const folder = join(import.meta.dirname, 'fixtures', name);
const home = mkdtempSync(join(tmpdir(), 'writ-fixture-'));
const issues = [];

const server = createServer(async (request, response) => {
  const reply = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  // The token comes back as data, so that the journal holds a reference to a secret.
  if (request.method === 'GET') return reply(200, request.url === '/user' ? { login: 'dummy-token' } : []);
  const issue = await json(request);
  if (issue.title === 'Refused') return reply(422, { message: 'Validation Failed' });
  issues.push({ ...issue, id: issues.length + 1, number: issues.length + 1 });
  if (issue.title === 'Landed') snapshot();
  return reply(201, issues.at(-1));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

// A run pins its project's folder. The root is the one folder that every machine has.
const env = { WRIT_HOME: home, GH_TOKEN: 'dummy-token', GITHUB_API_URL: `http://127.0.0.1:${server.address().port}` };
const writ = createWrit({ cwd: '/', env });
try {
  for (const [status, text] of Object.entries(RUNS)) {
    const inputs = status === 'succeeded' ? { long: 'é'.repeat(17_000) } : {};
    const { data, error } = await writ.run({ text, file: `${status}.yaml`, inputs, by: 'fixture' });
    assert.equal(data?.status, status === 'interrupted' ? 'succeeded' : status, error?.message);
  }
} finally {
  await writ.close();
  server.close();
  rmSync(home, { recursive: true });
}

/** The store and GitHub as a kill would leave them now: the write has landed, and its reply has not. */
function snapshot(): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const store = new DatabaseSync(join(home, 'writ.db'));
  store.prepare('VACUUM INTO ?').run(join(folder, 'writ.db'));
  const { hash: head } = store.prepare('SELECT hash FROM ledger ORDER BY seq DESC').get();
  store.close();
  writeFileSync(join(folder, 'world.json'), `${JSON.stringify({ head, issues }, null, 2)}\n`);
}
