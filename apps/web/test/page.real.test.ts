import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { button, signedIn, status } from './browser.ts';

const MARKUP = '<img src=x onerror="window.struck = true">';

const SHOP = {
  'writ.yaml': 'policy: {rules: [{ask: files json set, reason: Versions are agreed by a person}]}',
  'package.json': '{\n  "name": "shop",\n  "version": "1.3.0",\n  "private": true\n}\n',
  'capabilities/ship.yaml': `description: Check the project, then bump its version and tag it.
inputs:
  version: {description: The new version}
  title: {default: Maintenance}
strategy: graph
steps:
  - {id: status, provider: git, args: status}
  - {id: notes, needs: [status], run: "echo -- \${inputs.title}"}
  - {id: tests, needs: [status], script: "until [ -e .git/go ]; do sleep 0.1; done"}
  - {id: bump, needs: [notes, tests], provider: files, args: json set package.json version, with: {value: "\${inputs.version}"}}
  - {id: tag, needs: [bump], provider: git, args: "tag v\${inputs.version}"}
outputs: {title: "\${inputs.title}"}
`,
};

/** A headless browser has every tab in view. */
const setHidden = (page, value) =>
  page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true })
    .dispatchEvent(new Event('visibilitychange'))`);

test('a run is planned, started, watched and approved, and markup stays text', async () => {
  const { page, inspect, dir, json } = await signedIn(repository(SHOP));
  await page.getByRole('link', { name: 'New run' }).click();
  expect(page.url()).not.toContain('token');
  await page.getByRole('link', { name: /^ship/ }).waitFor();
  await inspect('catalogue');

  await page.getByRole('link', { name: /^ship/ }).click();
  await page.getByLabel('version').fill('1.4.0');
  await page.getByLabel('title').fill(MARKUP);
  expect(await button(page, 'Run').isDisabled()).toBe(true);
  await page.keyboard.press('Enter');
  await page.getByText('+  "version": "1.4.0",').waitFor();
  await inspect('plan');

  await button(page, 'Run').click();
  await page.getByRole('button', { name: /^running .*tests/ }).waitFor();
  await page.getByRole('button', { name: /^succeeded .*notes/ }).click();
  await page.getByRole('figure', { name: 'Log' }).getByText(MARKUP).waitFor();
  const givenUp = page.waitForEvent('requestfailed', (request) => request.url().includes('/events'));
  await setHidden(page, true);
  await givenUp;
  await setHidden(page, false);
  writeFileSync(join(dir, '.git/go'), '');
  await status(page, 'waiting');
  await page.getByRole('button', { name: /^succeeded status/ }).click();
  await page.evaluate('scrollTo(0, 0)');
  await inspect('run');

  await page.getByRole('link', { name: /^Approvals/ }).click();
  await page.getByText('-  "version": "1.3.0",').waitFor();
  await button(page, 'Approve').click({ trial: true });
  await button(page, 'Approve').focus();
  await page.keyboard.press('Enter');
  await page.getByText('Nothing is waiting').waitFor();

  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('link', { name: /^succeeded ship/ }).waitFor();
  await page.getByRole('link', { name: 'Audit' }).click();
  await page.getByText('intact').waitFor();
  await page.getByText('approved by owner').waitFor();

  expect(readFileSync(join(dir, 'package.json'), 'utf8')).toContain('1.4.0');
  expect((await json('show', 'last')).data.outputs).toEqual({ title: MARKUP });
  expect(await page.evaluate('window.struck')).toBeUndefined();
});

test('on a dark phone, a viewer sees what waits and cannot answer', async () => {
  const phone = { viewport: { width: 375, height: 760 }, colorScheme: 'dark' };
  const { page, inspect, dir, json, url } = await signedIn(repository(SHOP), phone);
  writeFileSync(join(dir, '.git/go'), '');
  const { id } = (await json('run', 'ship', 'version=2.0.0')).data;
  const headers = { authorization: `Bearer ${await page.evaluate("localStorage['writ.token']")}` };
  await page.request.post(`${url}/api/runs`, { headers, data: { text: 'steps: [{wait: 1h}]' } });
  const waiting = async () =>
    (await (await page.request.get(`${url}/api/runs?status=waiting`, { headers })).json()).data;
  await expect.poll(waiting, { timeout: 60_000 }).toMatchObject({ runs: { length: 2 } });
  await button(page, 'Sign out').click();
  await inspect('sign-in');
  await page.getByLabel('Token').fill((await json('token', 'create', 'guest', '--role', 'viewer')).data.token);
  await button(page, 'Sign in').click();

  await page.goto(`${url}/runs/${id}?view=timeline`);
  await page.getByText('Only an approver can answer this.').waitFor();
  expect(await page.getByRole('button', { name: /Approve|Cancel/ }).count()).toBe(0);
  await page.getByRole('link', { name: /^Approvals \d/ }).waitFor();
  expect(await page.title(), 'a timer needs nobody').toBe('(1) ship · Writ');
  await inspect('phone');

  await page.getByRole('link', { name: 'Triggers' }).click();
  await page.getByText('No triggers').waitFor();
  await page.goto(`${url}/runs/%E0`);
  await page.getByText('There is no such page').waitFor();
});

test("a race's lanes stand side by side with their diffs and verdicts", async () => {
  const { page, inspect, json, url } = await signedIn(
    repository({
      'answer.txt': 'unknown\n',
      'capabilities/race.yaml': `gates: {right: {run: grep -q 42 answer.txt}}
steps:
  - id: try
    for: [41, 42]
    concurrency: 1
    completion: first
    lane: guess-\${item}
    steps:
      - {provider: files, args: write answer.txt, with: {content: "\${item}\\n"}}
      - gate: right
  - {land: "\${steps.try.output.lane}", gates: [right]}
`,
    }),
    { colorScheme: 'dark' },
  );
  await page.goto(`${url}/runs/${(await json('run', 'race')).data.id}?view=lanes`);
  const lane = (name) => page.getByRole('region', { name: `Lane ${name}` }).innerText();
  expect(await lane('guess-41')).toMatch(/not landed.*fail\s+right.*-unknown\s+\+41/s);
  expect(await lane('guess-42')).toMatch(/guess-42\s+landed.*pass\s+right.*\+42/s);
  await inspect('lanes');
});

test('a run of 10,000 steps keeps the document small, and its last step can be reached', async () => {
  const { page, inspect, json, url } = await signedIn({
    'capabilities/wide.yaml':
      'inputs: {items: {type: list}}\nsteps: [{id: each, for: "${inputs.items}", set: {n: "${item}"}}]',
    'inputs.json': JSON.stringify({ items: Array.from({ length: 10_000 }, (_, index) => index) }),
  });
  await page.goto(`${url}/runs/${(await json('run', 'wide', '--inputs', 'inputs.json')).data.id}`);
  await page.getByText('10,000 succeeded', { exact: true }).waitFor();
  await inspect('wide');
  await button(page, 'timeline').click();
  await page.locator('.rows').evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await page.getByRole('button', { name: 'each[9999]' }).click();
  await page.getByText('"n": 9999').waitFor();
  expect(await page.locator('*').count()).toBeLessThan(1000);
  await inspect('timeline');
});
