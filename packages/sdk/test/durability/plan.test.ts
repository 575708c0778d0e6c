import { readdirSync, readFileSync } from 'node:fs';
import { git, loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { site, tracker } from './site.ts';

const byId = ({ data }) => Object.fromEntries(data.steps.map((step) => [step.id, step]));

test('a plan reads, shows diffs and what is known later, and writes and starts nothing else', async () => {
  const dir = repository({ 'version.txt': '2', 'app.json': '{"version": "1"}\n' });
  const { writ } = site(dir);
  const text = `steps:
  - {id: read, provider: files, args: read version.txt}
  - {id: status, run: git status --short}
  - {id: edit, provider: files, args: json set app.json version, with: {value: "\${steps.read.output.content}"}}
  - {id: same, provider: files, args: write version.txt 2}
  - {id: never, if: "steps.read.output.content == '1'", run: touch never}
  - {id: touch, run: touch ran}
  - {id: script, script: touch scripted}
  - {id: pause, wait: 1d}
  - {id: sure, approve: Sure?}
  - {id: echo, provider: files, args: write out.txt, with: {content: "\${steps.touch.output.stdout}"}}
  - {id: remove, provider: files, args: delete app.json}
finally: [{id: tidy, run: touch tidied}]`;
  const plan = await writ.plan({ text });
  expect(plan.error).toBe(null);
  expect(byId(plan)).toMatchObject({
    read: { state: 'read', transport: 'file', effect: 'read', verdict: 'allow' },
    status: { state: 'read', action: 'git status' },
    edit: { state: 'planned', changes: [{ before: '{"version": "1"}\n', after: '{"version": "2"}\n' }] },
    same: { state: 'unchanged' },
    never: { state: 'skipped' },
    touch: { state: 'planned', effect: 'write', raw: true },
    script: { state: 'planned' },
    pause: { state: 'planned' },
    echo: { state: 'later', knownLater: ['content'] },
    remove: { effect: 'destroy', verdict: 'ask' },
    tidy: { state: 'planned' },
  });
  expect(git(dir, 'status', '--short')).toBe('');
  expect((await writ.runs()).data.runs).toEqual([]);
});

test('a plan sends no write, and leaves open what depends on one', async () => {
  const { writ, posts } = await tracker();
  const text = `steps:
  - {id: file, provider: github, args: issue create a/b title=x}
  - {id: raw, provider: github, args: api POST /repos/a/b/dispatches}
  - {id: maybe, if: steps.file.output.number > 1, provider: github, args: issue close a/b 1}`;
  const plan = await writ.plan({ text });
  expect(byId(plan)).toMatchObject({ file: { state: 'planned' }, raw: { raw: true }, maybe: { state: 'later' } });
  expect(posts()).toBe(0);
});

test('a plan says that a run would be denied, and warns that the losers of a race write', async () => {
  const { writ, dir } = site({ 'writ.yaml': 'policy: {rules: [{deny: files delete}]}' });
  expect((await writ.plan({ text: 'steps: [{provider: files, args: delete a}]' })).error.code).toBe('denied');
  const race = 'steps: [{for: [a, b], completion: first, provider: files, args: "write ${item} x"}]';
  expect((await writ.plan({ text: race })).data.warnings[0].message).toContain('not undone');
  expect(readdirSync(dir)).toEqual(['writ.yaml']);
});

test('sync-labels plans only the real differences, and its second run sends no write', async () => {
  const labels = {
    synced: { bug: 'D73A4A', frozen: '000000' },
    faded: { bug: 'eeeeee', frozen: '000000' },
    bare: { bug: 'd73a4a' },
    archived: {},
  };
  const server = await loopback(({ method, path, body }) => {
    const listed = Object.keys(labels).map((name) => ({ full_name: `acme/${name}`, archived: name === 'archived' }));
    if (path === '/orgs/acme/repos') return { body: listed };
    const [, , , repo, , name = body.name] = path.split('/');
    if (method !== 'GET') labels[repo][name] = body.color;
    const color = labels[repo][name];
    return color ? { body: { name, color, description: null } } : { status: 404, body: { message: 'Not Found' } };
  });
  const writes = () => server.requests.flatMap(({ method, path }) => (method === 'GET' ? [] : `${method} ${path}`));
  const { writ } = site({}, { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' });
  const text = readFileSync(new URL('../../../../examples/sync-labels.yaml', import.meta.url));
  const request = { text, inputs: { org: 'acme' } };
  const differences = async () => (await writ.plan(request)).data.steps.flatMap(({ changes = [] }) => changes);

  expect(await differences()).toMatchObject([
    {
      subject: 'label "bug" in acme/faded',
      before: expect.stringMatching(/eeeeee/),
      after: expect.stringMatching(/d73a4a/),
    },
    { subject: 'label "frozen" in acme/bare', before: null, after: expect.stringMatching(/000000/) },
  ]);
  expect(writes()).toEqual([]);
  expect((await writ.run(request)).ok).toBe(true);
  expect(writes().sort()).toEqual(['PATCH /repos/acme/faded/labels/bug', 'POST /repos/acme/bare/labels']);
  expect(labels.bare.frozen).toBe('000000');
  expect([(await writ.run(request)).ok, writes().length]).toEqual([true, 2]);
  expect(await differences()).toEqual([]);
});
