import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { BUNDLE } from '../../cli/test/writ.ts';
import { button, status } from './browser.ts';
import { sharedSite } from './site.ts';

const LONG = 'regenerate-the-quarterly-compliance-report-for-every-regional-subsidiary-and-archive-it';

const site = await sharedSite({
  'writ.yaml': `secrets: {HOOK_SECRET: {env: HOOK_SECRET}}
triggers:
  nightly: {cron: 0 3 1 1 *, timezone: Europe/Paris, capability: ${LONG}}
  issues: {webhook: {secret: HOOK_SECRET, verify: github}, capability: ${LONG}}`,
  [`capabilities/${LONG}.yaml`]: 'steps: [{set: {a: 1}}]',
  'capabilities/form.md': `# Form

Takes one of everything.

\`\`\`writ
inputs:
  regions: {type: list, enum: [eu, us, ap], default: [us, ap]}
  notes: {}
  names: {type: list}
  matrix: {type: object}
  prefix: {default: v}
steps: [{set: {a: 1}}]
\`\`\`

## When to use it

First paragraph, with <img src=x onerror="window.struck = true"> and \`code\`.

- one
- two

| Input | Means |
|---|---|
| regions | where |

The **last** paragraph.
`,
  'capabilities/long.yaml': `inputs:
  ticket: {pattern: '^OPS-[0-9]+$', description: The ticket that asks for it}
${Array.from({ length: 25 }, (_, index) => `  field${index}: {default: x}`).join('\n')}
steps: [{set: {a: 1}}]`,
  'capabilities/inner.yaml': 'steps: [{id: build, run: echo inner-output}]',
});
const { run, open, writ, show } = site;
const log = (page) => page.getByRole('figure', { name: 'Log' });

test('with nothing at all, each page says so', async () => {
  const { page, inspect } = await open('/runs');
  const pages = {
    Runs: 'No runs here',
    Approvals: 'Nothing is waiting',
    Triggers: 'Nothing has been delivered',
    Audit: 'No action yet',
  };
  for (const [name, words] of Object.entries(pages)) {
    await page.getByRole('link', { name, exact: true }).click();
    await page.getByText(words).waitFor();
    await inspect(`empty-${name}`);
  }
});

test('a form sends exactly what was typed, or the default, and shows the whole prose', async () => {
  const { page, inspect } = await open('/capabilities/form');
  await page.getByLabel('notes').fill('two\n  lines');
  await page.getByLabel('names').fill('Smith, Jo\nLee\n');
  await page.getByLabel('matrix').fill('{"python": 3.10, "jobs": 2}');
  await page.getByLabel('prefix').fill('');
  await button(page, 'Plan').click();
  await page.getByText('As Writ has read the form').waitFor();
  expect(await page.getByRole('region', { name: 'About' }).innerText()).toMatch(
    /When to use it.*<img src=x.*The last paragraph/s,
  );
  await inspect('form');
  await button(page, 'Run').click();
  await status(page, 'succeeded');
  expect((await show('last')).inputs).toEqual({
    regions: ['us', 'ap'],
    notes: 'two\n  lines',
    names: ['Smith, Jo', 'Lee'],
    matrix: { python: '3.10', jobs: 2 },
    prefix: '',
  });
});

test('a file that changes between Plan and Run asks to plan again', async () => {
  site.write({ 'capabilities/moving.yaml': 'steps: [{run: echo planned}]' });
  const { page } = await open('/capabilities/moving');
  await button(page, 'Plan').click();
  await button(page, 'Run').click({ trial: true });
  site.write({ 'capabilities/moving.yaml': 'steps: [{run: echo swapped}]' });
  await button(page, 'Run').click();
  await page.getByText('Choose Plan again').waitFor();
  expect(await button(page, 'Run').isDisabled()).toBe(true);
  expect((await writ.runs({ capability: 'moving' })).data.runs).toEqual([]);
});

test('an error in a long form is beside its field and in view, and Back keeps the form', async () => {
  const { page, inspect } = await open('/capabilities/long');
  await page.getByLabel('ticket').fill('123');
  await button(page, 'Plan').click();
  const field = page.locator('.field', { has: page.locator('[aria-invalid=true]:focus') });
  expect(await field.getByRole('alert').innerText()).toMatch(/"ticket" must match.*described as: The ticket/s);
  const { y } = await field.getByRole('alert').boundingBox();
  expect(y > 52 && y < 800).toBe(true);
  await inspect('field-error');
  await page.getByLabel('ticket').fill('OPS-1');
  await page.getByLabel('field24').press('Enter');
  await expect
    .poll(async () => (await page.getByText('As Writ has read the form').boundingBox()).y, { timeout: 60_000 })
    .toBeGreaterThan(0);
  await button(page, 'Run').click();
  await status(page, 'succeeded');
  await page.goBack();
  expect(await page.getByLabel('ticket').inputValue()).toBe('OPS-1');
});

test('a fan-out with 5 of 40 failed says so by name, each leads to its log, and they can be tried again', async () => {
  const repos = Array.from({ length: 40 }, (_, index) => `acme/service-${index}${index % 8 === 3 ? '-old' : ''}`);
  const { id } = await run(
    `inputs: {repos: {type: list}}
steps:
  - id: each
    for: \${inputs.repos}
    continueOnError: true
    env: {REPO: "\${item}"}
    script: 'case $REPO in *-old) test -e .git/mended || { echo "$REPO has no lockfile"; exit 1; };; esac'`,
    { repos },
  );
  const { page, inspect } = await open(`/runs/${id}`);
  await page.getByRole('button', { name: /^partly failed each.*35 succeeded, 5 failed/ }).waitFor();
  expect(await page.getByRole('button', { name: /^failed acme/ }).count()).toBe(5);
  await inspect('fan-out');
  await page.getByRole('button', { name: /^failed acme\/service-11-old/ }).click();
  expect((await log(page).innerText()).trim()).toBe('acme/service-11-old has no lockfile');
  site.write({ '.git/mended': '' });
  await button(page, 'Resume').click();
  await button(page, 'Go on').click();
  await page.getByText('40 succeeded').waitFor();
});

test('two steps with one id in different files keep their logs apart', async () => {
  const { id } = await run('steps: [{id: sub, uses: inner}, {id: build, run: echo outer-output}]');
  const { page } = await open(`/runs/${id}?step=build`);
  expect((await log(page).innerText()).trim()).toBe('outer-output');
  await page.getByRole('button', { name: 'sub/build' }).click();
  await log(page).getByText('inner-output').waitFor();
});

test('a run is resumed after its onFailure has written, once that is confirmed', async () => {
  const { id } = await run(`steps:
  - id: ship
    steps: [{script: echo x >> .git/shipped}, {run: test -e .git/ready}]
    onFailure: [{script: echo x >> .git/cleaned}]`);
  site.write({ '.git/ready': '' });
  const { page, inspect } = await open(`/runs/${id}`);
  await button(page, 'Resume').click();
  await button(page, 'Go on').click();
  await page.getByText('repeats its writes').waitFor();
  await inspect('resume');
  expect(site.read('.git/shipped')).toBe('x\n');
  await button(page, 'Yes, repeat that').click();
  await status(page, 'succeeded');
  expect(site.read('.git/shipped')).toBe('x\nx\n');
});

test('a mended file is reloaded, a step is done again, an expression is evaluated, and the run is undone', async () => {
  const text = (check) => `steps:
  - {id: make, provider: files, args: write made.txt, with: {content: made}}
  - {id: check, set: {n: "\${${check}}"}}`;
  site.write({ 'capabilities/mend.yaml': text("int('x')") });
  const { id } = (await writ.run({ capability: 'mend' })).data;
  site.write({ 'capabilities/mend.yaml': text('6 * 7') });
  const { page, inspect } = await open(`/runs/${id}`);
  await button(page, 'Resume').click();
  await page.getByLabel('as it is now').check();
  await button(page, 'Go on').click();
  await status(page, 'succeeded');
  await page.getByLabel('Expression').fill('vars.n + 1');
  await button(page, 'Evaluate').click();
  expect(await page.getByRole('figure', { name: 'Value' }).innerText()).toBe('43');

  const startOfCheck = async () => (await show(id)).steps[1]?.startedAt;
  const before = await startOfCheck();
  await button(page, 'Resume').click();
  await page.getByLabel('Do again from step').selectOption('check');
  await button(page, 'Go on').click();
  await expect.poll(async () => (await startOfCheck()) > before, { timeout: 60_000 }).toBe(true);

  await button(page, 'Undo').click();
  await page.getByRole('figure', { name: 'Would be undone' }).getByText('made.txt').waitFor();
  await inspect('undo');
  expect(site.read('made.txt')).toBe('made');
  await button(page, 'Undo these writes').click();
  await page.getByRole('figure', { name: 'Undone', exact: true }).waitFor();
  expect(existsSync(join(site.dir, 'made.txt'))).toBe(false);
});

test('the page catches up after a restart and after a resume by a colleague, and says when its token is revoked', async () => {
  const text = `steps:
  - id: talk
    idempotent: true
    script: echo before; until [ -e .git/go ]; do sleep 0.1; done; echo after; until [ -e .git/end ]; do sleep 0.1; done
  - run: test -e .git/fixed`;
  const { id } = (await writ.run({ text }, { detach: true })).data;
  const { page } = await open(`/runs/${id}?step=talk`, await site.tokenOf('di'));
  await log(page).getByText('before').waitFor();
  await site.stop();
  await page.getByText('the server cannot be reached').first().waitFor();
  site.write({ '.git/go': '' });
  await site.start();
  await log(page).getByText('after').waitFor();
  site.write({ '.git/end': '' });
  await status(page, 'failed');
  expect(await page.getByText('cannot be reached').count()).toBe(0);
  site.write({ '.git/fixed': '' });
  await writ.resume({ run: id });
  await status(page, 'succeeded');
  await writ.tokens.revoke({ name: 'di' });
  await page.getByText('Sign in to Writ').waitFor();
  expect(await page.getByRole('alert').innerText()).toMatch(/token/);
});

test('Triggers shows the next firing, and a delivery that started nothing with its reason', async () => {
  await fetch(`${site.url}/hooks/issues`, {
    method: 'POST',
    body: '{}',
    headers: { 'x-hub-signature-256': 'sha256=00' },
  });
  const { page, inspect } = await open('/triggers');
  await page.getByRole('list', { name: 'Deliveries' }).getByText('refused', { exact: true }).waitFor();
  const { deliveries, triggers } = (await writ.triggers()).data;
  await page.getByText(deliveries[0].reason).waitFor();
  await page.locator(`time[datetime="${triggers.find(({ name }) => name === 'nightly').next}"]`).waitFor();
  await inspect('triggers');
});

test("Audit filters, pages and downloads, and the guard's entries lead to no run", async () => {
  const paths = Array.from({ length: 60 }, (_, index) => `out/${LONG}-${index}.txt`);
  await run(
    `inputs: {paths: {type: list}, title: {default: ${LONG}}}
steps: [{for: "\${inputs.paths}", provider: files, args: "write \${item}", with: {content: x}}]`,
    { paths },
    `${LONG}.yaml`,
  );
  const call = {
    hook_event_name: 'PreToolUse',
    session_id: 's',
    cwd: site.dir,
    tool_name: 'Bash',
    tool_input: { command: 'npm publish' },
  };
  execFileSync(process.execPath, [BUNDLE, 'guard', 'hook', 'claude'], {
    cwd: site.dir,
    env: site.env,
    input: JSON.stringify(call),
  });
  const { page, inspect } = await open('/runs');
  await page.getByText('paths=…').waitFor();
  await inspect('runs');
  await page.getByRole('link', { name: 'Audit' }).click();
  const rows = page.getByRole('list', { name: 'Actions' }).getByRole('listitem');
  expect(await rows.first().innerText()).toMatch(/npm publish.*the guard judged claude/s);
  expect(await rows.first().getByRole('link').count()).toBe(0);
  await inspect('audit');
  await page.getByLabel('Resource').fill('out/*');
  await page.waitForURL(/resource=/);
  await button(page, 'Older').click();
  await expect.poll(() => rows.count(), { timeout: 60_000 }).toBe(10);
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Download CSV').click()]);
  expect(
    readFileSync(await saved.path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(61);
});

test("with one event's time damaged, Audit says so and when it checked, and the rest works", async () => {
  const [damaged, sound] = [await run('steps: [{run: echo one}]'), await run('steps: [{run: echo two}]')];
  const file = readdirSync(site.env.WRIT_HOME).find((name) => /\.(db|sqlite3?)$/.test(name));
  const database = new DatabaseSync(join(site.env.WRIT_HOME, file), { timeout: 60_000 });
  const damage = `UPDATE entries SET body = json_set(body, '$.at', 'soon') WHERE run = ? AND body LIKE '%"action.began"%'`;
  expect(database.prepare(damage).run(damaged.id).changes).toBe(1);
  database.close();
  const { page, inspect } = await open('/audit');
  expect(await page.getByRole('status').filter({ hasText: 'checked' }).innerText()).toMatch(
    /damaged checked .*\d:\d\d/,
  );
  await page.getByRole('figure', { name: 'Problems' }).getByText(damaged.id).waitFor();
  await page.getByRole('list', { name: 'Actions' }).waitFor();
  await inspect('damaged');
  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await page.getByRole('link', { name: sound.id }).click();
  await status(page, 'succeeded');
});
