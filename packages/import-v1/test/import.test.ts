import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { cleanEnv, loopback, scratch } from '@writ/testbed';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { importV1 } from '../src/index.ts';

const file = (yaml) => `# Title\n\nBefore.\n\n\`\`\`runtime\nversion: v1\n${yaml}\n\`\`\`\n\nAfter.\n`;
const sample = (name) => readFileSync(join(import.meta.dirname, 'samples', `${name}.md`), 'utf8');

/** `replies` are by method and path. Anything else is not found. */
async function site(replies = {}, files = {}) {
  const server = await loopback(({ method, path }) => {
    const body = replies[`${method} ${path}`];
    return body ? { body } : { status: 404, body: { message: 'Not Found' } };
  });
  const cwd = scratch(files);
  const env = cleanEnv({ GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' });
  const writ = createWrit({ cwd, env: { ...env, PATH: `${cwd}/bin:${env.PATH}` } });
  onTestFinished(() => writ.close());
  const convert = (text) => importV1(writ, { text, file: 'old.md' });
  return {
    convert,
    run: async (text, inputs = {}) => writ.run({ text: (await convert(text)).text, file: 'new.md', inputs, yes: true }),
    sent: () => server.requests.map(({ method, path, query, body }) => [`${method} ${path}`, query, body]),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

test('prose, comments and notes are kept', async () => {
  const { convert } = await site();
  const { text } = await convert(
    file(`engrt_version: 0.10\nworkflow:\n  # Who am I?\n  - provider: github\n    args: [user, get] # no login`),
  );
  expect(text).toBe(
    '# Title\n\nBefore.\n\n```writ\n# engrt_version: 0.10\nsteps:\n  # Who am I?\n  # no login\n  - provider: github\n    args: user get\n```\n\nAfter.\n',
  );
});

test('each list reads one page', async () => {
  const paths = [
    '/user/orgs',
    '/notifications',
    '/orgs/acme/teams',
    '/orgs/acme/issues',
    '/user/repos',
    '/orgs/acme/repos',
  ];
  const server = await loopback(({ path, query }) => ({
    body: Array(Number(query.per_page ?? 30)).fill({ id: 7 }),
    headers: { link: `<${server.url}${path}?page=2>; rel="next"` },
  }));
  const writ = createWrit({ cwd: scratch(), env: cleanEnv({ GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' }) });
  onTestFinished(() => writ.close());
  const { text } = await importV1(writ, { text: sample('lists'), file: 'old.md' });
  const { data } = await writ.run({ text, file: 'new.md', inputs: { org: 'acme' } });
  expect(data?.outputs).toEqual({ newest: { id: 7 } });
  expect(server.requests.map(({ path }) => path)).toEqual(paths);
  expect(server.requests[3]?.query).toEqual({ state: 'closed', per_page: '1' });
});

test('the fields of a DELETE move to the body where GitHub describes them there', async () => {
  const { convert, run, sent } = await site({ 'DELETE /repos/a/b/contents/x': {} });
  const text = file('workflow: [{provider: github, args: [api, DELETE, /repos/a/b/contents/x, message=m, sha=s]}]');
  expect((await convert(text)).warnings).toMatchObject([{ message: expect.stringContaining('in the body') }]);
  await run(text);
  expect(sent()).toEqual([['DELETE /repos/a/b/contents/x', {}, { message: 'm', sha: 's' }]]);
});

test.each([
  ['GET, "/repos/${repo}/pulls/${n}"', 'pulls get', 'GET /repos/a/b/pulls/7', {}, ''],
  ['GET, "/repos/${owner}/b/labels/a%20b"', 'issues get-label', 'GET /repos/a/b/labels/a%20b', {}, ''],
  [
    'GET, "/repos/${repo}/pulls?state=all", per_page=1',
    'pulls list',
    'GET /repos/a/b/pulls',
    { state: 'all', per_page: '1' },
    '',
  ],
  [
    'POST, "/repos/${repo}/issues/${n}/comments", "body=${n}"',
    'issues create-comment',
    'POST /repos/a/b/issues/7/comments',
    {},
    { body: '7' },
  ],
  ['PATCH, /repos/a/b, name=c, has_wiki=false', 'repos update', 'PATCH /repos/a/b', {}, { name: 'c', has_wiki: false }],
  ['GET, "/repos/${repo}/pulls", page=2', 'api', 'GET /repos/a/b/pulls', { page: '2' }, ''],
  ['GET, /repos/a/b/pulls, state=odd', 'api', 'GET /repos/a/b/pulls', { state: 'odd' }, ''],
  ['GET, "/repos/${repo}/unheard-of"', 'api', 'GET /repos/a/b/unheard-of', {}, ''],
])('api %s becomes "%s", and sends the same', async (args, name, ...request) => {
  const { convert, run, sent } = await site({ [request[0]]: [] });
  const text = file(`inputs: {repo: {}, owner: {}, n: {}}\nworkflow: [{provider: github, args: [api, ${args}]}]`);
  expect(await convert(text)).toEqual({ text: expect.stringContaining(`args: ${name}\n`), warnings: [] });
  expect((await run(text, { repo: 'a/b', owner: 'a', n: '7' })).error).toBeNull();
  expect(sent()).toEqual([request]);
});

test.each([
  ['/workflow_runs/0/id', 'actions list-workflow-runs-for-repo', 9],
  ['/total_count', 'api', 40],
])('the pointer %s into a page is served by "%s"', async (pointer, name, x) => {
  const { convert, run } = await site({
    'GET /repos/a/b/actions/runs': { total_count: 40, workflow_runs: [{ id: 9 }] },
  });
  const text = file(
    `workflow: [{id: a, provider: github, args: [api, GET, /repos/a/b/actions/runs], outputs: {x: {pointer: ${pointer}}}}]`,
  );
  expect((await convert(text)).text).toContain(`args: ${name}\n`);
  expect((await run(text)).data.outputs).toEqual({ a: { x } });
});

test('an input that its callers may have encoded by hand gets a warning', async () => {
  const text = file('inputs: {x: {}}\nworkflow: [{provider: github, args: [api, GET, "/repos/a/b/labels/${x}"]}]');
  expect((await (await site()).convert(text)).warnings).toMatchObject([
    { message: expect.stringContaining('without percent-encoding') },
  ]);
});

test('pairs are typed, spliced and placed as the original describes', async () => {
  const { run, sent } = await site({
    'POST /repos/a/b/issues': { number: 12, 'a/b': { '~': [true] } },
    'DELETE /repos/a/b/issues/12/labels/help%20wanted': {},
    'POST /graphql': { data: { node: { id: 'N' } } },
  });
  const { data, error } = await run(sample('pairs'), {
    repo: 'a/b',
    count: '3',
    word: 'say "hi"',
    label: 'help%20wanted',
  });
  expect(error).toBeNull();
  expect(sent()).toEqual([
    [
      'POST /repos/a/b/issues',
      {},
      {
        title: 'Costs $3, not ${count}',
        body: 'say "hi"',
        milestone: 3,
        offset: -5,
        draft: false,
        code: '007',
        note: '',
        labels: ['bug', 'say "hi"'],
        sizes: [3, 1.5],
        text: '12',
      },
    ],
    ['DELETE /repos/a/b/issues/12/labels/help%20wanted', { force: 'true' }, ''],
    ['POST /graphql', {}, { query: 'query($n: Int!) { node(n: $n) { id } }', variables: { n: 12 } }],
  ]);
  expect(data?.outputs).toEqual({ made: { number: 12, odd: true, absent: null }, node: { id: 'N' } });
});

test('conditions compare as text, and are false on what is missing', async () => {
  const { run } = await site({
    'GET /repos/a/b/labels/bug': { id: 5, name: 'bug', color: 'ff0000', description: null },
  });
  const { data, error } = await run(sample('conditions'));
  expect(error).toBeNull();
  const ran = data?.steps.filter(({ status }) => status === 'succeeded').map(({ id }) => id);
  expect(ran).toEqual(['repo', 'label', 'release', 'file', 'yes_absent', 'yes_text', 'yes_null', 'yes_skipped']);
});

test.each([
  ['a missing output', 'outputs: {x: {pointer: /nothing}}'],
  ['a false expectation', "outputs: {x: {pointer: /id}}, expect: [{ref: steps.a.outputs.x, not_equals: '1'}]"],
])('%s stops the run', async (_, keys) => {
  const { run, sent } = await site({ 'GET /x': { id: 1 } });
  const { error } = await run(
    file(
      `workflow:\n  - {id: a, provider: github, args: [api, GET, /x], ${keys}}\n  - {provider: github, args: [org, list]}`,
    ),
  );
  expect(error?.code).toBe('expectation_failed');
  expect(sent()).toHaveLength(1);
});

test('a repository is created, filled and summarized', async () => {
  const entry = { name: 'a.md', path: 'a.md', sha: 's', size: 2, type: 'file', html_url: 'u' };
  const count = { totalCount: 0 };
  const repository = {
    name: 'b',
    nameWithOwner: 'me/b',
    description: null,
    url: 'u',
    isPrivate: true,
    isArchived: false,
    stargazerCount: 0,
    forkCount: 0,
    pushedAt: null,
    issues: count,
    pullRequests: count,
    latestRelease: null,
    defaultBranchRef: { name: 'main' },
  };
  const { run, sent } = await site({
    'GET /user': { id: 1, login: 'me' },
    'POST /user/repos': { id: 2, name: 'b', full_name: 'me/b' },
    'PUT /repos/me/b/contents/a.md': { content: entry, commit: { sha: 'c', html_url: 'u' } },
    'POST /graphql': { data: { repository } },
  });
  const { data, error } = await run(sample('repository'), { name: 'b' });
  expect(error).toBeNull();
  expect(sent().filter(([route]) => /^(POST \/user|PUT)/.test(String(route)))).toEqual([
    ['POST /user/repos', {}, { name: 'b', private: true, description: '2024' }],
    ['PUT /repos/me/b/contents/a.md', {}, { message: 'Add', content: btoa('a=b'), branch: 'main' }],
  ]);
  expect(data?.outputs).toMatchObject({ summary: { branch: 'main' } });
});

test('programs, and gh with flags that no operation has, get the same words, and their JSON can be pointed into', async () => {
  const echo = `#!/bin/sh\necho "$*" >> calls\necho '[{"number": 4}]'\n`;
  const { run, read } = await site({}, { 'bin/gh': echo, 'bin/tool': echo });
  const { error } = await run(sample('programs'));
  expect(error).toBeNull();
  expect(read('calls')).toBe(
    'pr list --repo a/b --json number --search bug\npr view 4 --repo a/b --comments\n-5 1.10 #4\n',
  );
});

test("gh's commands become operations, which need only a token", async () => {
  const { run, sent } = await site({
    'GET /repos/a/b/actions/workflows/ci.yml/runs': { workflow_runs: [{ id: 9, head_sha: 'abc' }, { id: 8 }] },
    'GET /repos/a/b/actions/runs/9': { id: 9, conclusion: 'failure' },
    'GET /repos/a/b/issues': [],
    'POST /repos/a/b/issues': { number: 1, body: '', html_url: 'https://example.test/1' },
  });
  const { error, data } = await run(
    file(`inputs: {labels: {required: true}}
workflow:
  - id: last
    provider: github
    args: [run, list, -R, a/b, --workflow=ci.yml, --limit, 1, --json, "databaseId,headSha"]
    outputs: {id: {pointer: /0/databaseId}, sha: {pointer: /0/headSha}, next: {pointer: /1/databaseId, optional: true}}
  - id: seen
    provider: github
    args: [run, view, "\${steps.last.outputs.id}", --repo, a/b, --json, conclusion]
    outputs: {result: {pointer: /conclusion}}
  - id: filed
    provider: github
    args: [issue, create, --repo, a/b, --title, --odd, --label, "\${labels}", -l, ci]
    outputs: {url: {pointer: ""}}`),
    { labels: 'x,y' },
  );
  expect(error).toBeNull();
  expect(data.outputs).toEqual({
    last: { id: 9, sha: 'abc', next: null },
    seen: { result: 'failure' },
    filed: { url: 'https://example.test/1' },
  });
  expect(JSON.stringify(sent().at(-1))).toMatch(/--odd.*x.*y.*ci/);
});

test.each([
  ['pr, list', undefined],
  ['pr, view, 4, -R, a/b', undefined],
  ['pr, create, -R, a/b, --head, x, --draft, --title, T, --body, B', undefined],
  ['workflow, list, -R, a/b', undefined],
  ['workflow, run, ci.yml, -R, a/b, --ref, main, -f, n=1', undefined],
  ['run, list', 'needs its repo'],
  ['run, list, -R, a/b, --jq, length', 'has nothing for --jq'],
  ['run, list, -R, a/b, --workflow, Nightly', 'does not take this as its workflow'],
])('[%s] falls back on gh only with a warning: %s', async (args, reason) => {
  const { text, warnings } = await (await site()).convert(file(`workflow: [{provider: github, args: [${args}]}]`));
  expect(text.includes('provider: github')).toBe(!reason);
  expect(warnings.map(({ message }) => message)).toEqual(reason ? [expect.stringContaining(reason)] : []);
});

test.each([
  ['"main"', '"main"'],
  ['"v${tag}"', '"v1\\" x"'],
  ['"$${var.env}-a"', '"${var.env}-a"'],
  ['true', 'true'],
  ['["a", 1]', '["a", 1]'],
  ['var.branch', 'var.branch'],
])('the Terraform value %s is written as %s', async (value, written) => {
  const { run, read } = await site({}, { 'main.tf': 'module "a" {\n  ref = "old"\n}\n' });
  const args = `[terraform, set-attribute, --filename, main.tf, --block, module, --attribute, ref, --value, '${value}']`;
  const { error } = await run(file(`inputs: {tag: {}}\nworkflow: [{provider: files, args: ${args}}]`), { tag: '1" x' });
  expect(error).toBeNull();
  expect(read('main.tf')).toBe(`module "a" {\n  ref = ${written}\n}\n`);
});

test.each(['2', '"${n}"'])("a provider's version and Terraform's count as %s matches", async (count) => {
  const settings = (own, aws) =>
    `terraform {\n  required_version = "${own}"\n  required_providers {\n    aws = "${aws}"\n  }\n}\n`;
  const { run, read } = await site({}, { 'main.tf': settings('1.0', '4') });
  const args = `[terraform, update-provider, --filename, main.tf, --source, aws, --version, 5, --terraform-version, 1.9, --expected-per-file, ${count}]`;
  const { error } = await run(file(`inputs: {n: {}}\nworkflow: [{provider: files, args: ${args}}]`), { n: '2' });
  expect(error).toBeNull();
  expect(read('main.tf')).toBe(settings('1.9', '5'));
});

test('files are written and edited', async () => {
  const { run, read } = await site(
    {},
    {
      'old.txt': '',
      'apps/web/deploy.yaml': 'containers:\n  - name: web # main\n    image: web:1\nzone: east\n',
      'infra/main.tf':
        'terraform {\n  required_version = "1.0"\n  required_providers {\n    aws = {\n      source = "hashicorp/aws"\n      version = "4"\n    }\n  }\n}\nmodule "net" {\n  region = "a"\n}\n',
      '.github/CODEOWNERS': '/docs @a\n',
    },
  );
  const { error } = await run(sample('files'), { tag: '1.10' });
  expect(error).toBeNull();
  expect(read('copy.txt')).toBe('--one\na=b');
  expect(() => read('old.txt')).toThrow(/ENOENT/);
  expect(read('apps/web/deploy.yaml')).toBe('containers:\n  - name: web # main\n    image: web:1.10\nzone: west\n');
  expect(read('infra/main.tf')).toMatch(/"1\.9".*"~> 5\.0".*region = "b"/s);
  expect(read('.github/CODEOWNERS')).toBe('/docs @a @b\n');
});

test('a wrong match count writes nothing', async () => {
  const { run, read } = await site({}, { 'a.yaml': 'x: a\n', 'b.yaml': 'x: a\ny: a\n' });
  const args = "[yaml, replace, --include, '*.yaml', --from, a, --to, b, --expected-per-file, 1]";
  const { error } = await run(file(`workflow:\n  - {provider: files, args: ${args}}`));
  expect(error?.message).toMatch(/expected 1 match/);
  expect(read('a.yaml')).toBe('x: a\n');
});

test('an edit of the whole project cannot write the charter', async () => {
  const { run, read } = await site({}, { 'a.yaml': 'x: CI\n', 'writ.yaml': 'env: [CI]\n' });
  const args = "[yaml, replace, --include, '*.yaml', --from, CI, --to, OTHER]";
  const { error } = await run(file(`workflow:\n  - {provider: files, args: ${args}}`));
  expect(error?.code).toBe('denied');
  expect([read('a.yaml'), read('writ.yaml')]).toEqual(['x: CI\n', 'env: [CI]\n']);
});

test.each([
  ['{provider: jira, args: [issue, list]}', /provider "jira"/],
  ['{provider: github, args: [repo, fork, a/b]}', /"github repo fork"/],
  ['{provider: github, args: [org, list], retries: 3}', /key "retries"/],
  ['{provider: github, args: [repo, create, name=a, colour=red]}', /no parameter "colour"/],
  ['{provider: github, args: [api, GET, "/${nope}"]}', /no input "nope"/],
  ['{provider: github, args: [api, POST, /x, "a:={"]}', /not JSON/],
  ['{provider: github, args: [api, POST, /x, a=12345678901234567890]}', /too large/],
  ['{provider: github, args: [api, POST, /x, "${x}"]}', /name=value/],
  ['{provider: github, args: [repo, summary, a/b], outputs: {n: {pointer: /x}}}', /no counterpart/],
  ['{provider: files, args: [yaml, set, --dry-run, x]}', /--dry-run/],
  ['{binary: sh, args: [-c, "echo ${x}"]}', /run as code/],
  ['{binary: ls, args: -l}', /^"args" must be a list$/],
  ['{binary: ls, outputs: {a: {}}}', /^"pointer" is missing$/],
  ['{binary: ls, args: [${x}]}', /needs quotes/],
  ['{binary: ls, needs: [later]}', /no earlier step/],
  ['{binary: ls, when: [{ref: steps.a.observation, equals: ABSENT}]}', /no observation/],
])('%s is named with its line', async (step, message) => {
  const { convert } = await site();
  const error = await convert(file(`inputs: {x: {}}\nworkflow:\n  - {id: a, binary: ls}\n  - ${step}`)).catch((e) => e);
  expect(error.data.failures).toMatchObject([
    { message: expect.stringMatching(message), position: { file: 'old.md', line: 10 } },
  ]);
});

test('a file that is converted already is told so', async () => {
  const { convert } = await site();
  await expect(convert((await convert(sample('lists'))).text)).rejects.toThrow('is a Writ capability already');
});

test('a reading that had to be chosen is a warning', async () => {
  const { convert } = await site();
  const { warnings } = await convert(
    file('workflow:\n  - {provider: files, args: [yaml, set, --path, a, --value, 3]}'),
  );
  expect(warnings.map(({ message, position }) => [position?.line, message])).toEqual([
    [8, expect.stringContaining('*.{yaml,yml}')],
    [8, expect.stringContaining('as text')],
  ]);
});

const seeded = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 7), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 200) };

test('a damaged file converts or is refused as invalid', async () => {
  const { convert } = await site();
  const samples = ['lists', 'pairs', 'conditions', 'repository', 'programs', 'files'].map(sample);
  const noise = fc.constantFrom(
    '',
    '$',
    '${',
    '}',
    '"',
    "'",
    '\n',
    ': ',
    '- ',
    '[',
    '&a ',
    '*a',
    '!x ',
    '\\',
    '```',
    '#',
    '=',
    '\0',
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(6), noise), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...samples), damage, async (whole, edits) => {
    const text = edits.reduce(
      (all, [at, cut, put]) => all.slice(0, at % all.length) + put + all.slice((at % all.length) + cut),
      whole,
    );
    expect(
      await convert(text).then(
        () => 'invalid',
        (error) => error.code ?? error,
      ),
    ).toBe('invalid');
  });
  await fc.assert(property, seeded);
});
