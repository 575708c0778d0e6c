import { addRemote, git, loopback } from '@writ/testbed';
import { expect, test, vi } from 'vitest';
import { button, card, status } from './browser.ts';
import { sharedSite } from './site.ts';

const site = await sharedSite({
  'writ.yaml': `groups: {sre: [ada, bo, di]}
policy:
  rules: [{ask: git push}, {ask: files write, resource: asked/*}, {allow: http *}]`,
  'asked/notes.txt': 'first\n',
});
const { run, open, writ, show } = site;

const ASK = 'inputs: {env: {default: prod}}\nsteps: [{id: go, approve: "Deploy to ${inputs.env}?"}]';

/** The page learns nothing new until it sends something, as when a colleague is quicker than its next look. */
async function holdUpdates(page) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route('**/api/runs**', async (route) => {
    if (route.request().method() === 'GET') await promise;
    await route.continue();
  });
  return async (press: () => Promise<void>) => {
    const [response] = await Promise.all([page.waitForResponse((each) => each.request().method() === 'POST'), press()]);
    resolve(undefined);
    return (await response.json()).error;
  };
}

async function losingReplies() {
  const { url, requests } = await loopback((_, response) => void response.destroy());
  return { step: `{id: order, provider: http, args: post ${url}/orders}`, requests };
}

test('a double click approves one run, whose card stays, and a button that has moved does nothing', async () => {
  const [first, second] = [await run(ASK), await run(ASK, { env: 'staging' })];
  const { page, inspect } = await open('/approvals');
  await button(page, 'Approve').nth(1).waitFor();
  await inspect('approvals');
  await button(page, 'Approve').first().dblclick({ delay: 150 });
  await card(page, 'Answered').getByText('Approved by ada').waitFor();
  await page.getByText('It went ahead.').waitFor();
  expect(await page.getByRole('article').first().innerText()).toContain('Deploy to prod?');

  await button(page, 'Approve').click({ trial: true });
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  await button(page, 'Approve').evaluate((approve) => {
    document.querySelector('.heading').style.marginTop = '80px';
    approve.click();
  });
  await button(page, 'Approve').click({ trial: true });
  expect(posts).toEqual([]);
  expect([(await show(first.id)).status, (await show(second.id)).status]).toEqual(['succeeded', 'waiting']);
});

test('a rejection just after a colleague has approved says who did, and that it went ahead', async () => {
  const { id } = await run(ASK);
  const { page } = await open('/approvals');
  await button(page, 'Reject').waitFor();
  const send = await holdUpdates(page);
  await writ.approve({ run: id, by: 'bo' });
  expect(await send(() => button(page, 'Reject').click())).toMatchObject({ code: 'conflict' });
  await page.getByText('It went ahead.').waitFor();
  expect(await card(page, 'Answered').getByRole('status').innerText()).toMatch(/^Approved by bo /);
});

test('an in-doubt card that a colleague has retried repeats nothing', async () => {
  const { step, requests } = await losingReplies();
  const { id } = await run(`steps: [${step}]`);
  const { page } = await open('/approvals');
  await card(page, 'In doubt').waitFor();
  const send = await holdUpdates(page);
  await writ.resolve({ run: id, step: 'order', as: 'retry', by: 'bo' });
  expect(await send(() => button(page, 'It did not: try again').click())).toMatchObject({ code: 'conflict' });
  await card(page, 'Answered').getByText('Sent to be tried again by bo').waitFor();
  expect(requests).toHaveLength(2);
});

test('"It took effect" asks for the output, and one that was left out can be given later', async () => {
  const { step, requests } = await losingReplies();
  const { id } = await run(
    `steps: [${step}, {set: {n: "\${steps.order.output.body.id}"}}]\noutputs: {n: "\${vars.n}"}`,
  );
  const { page, inspect } = await open(`/runs/${id}`);
  await button(page, 'It took effect').click();
  await page.getByLabel('What the write returned').waitFor();
  await button(page, 'Go on without one').click();
  await card(page, 'Lacks its output').getByLabel('Output').fill('{"body": {"id": 7}');
  await button(page, 'Go on with this output').click();
  await page.getByText('Output is not JSON').waitFor();
  await inspect('output');
  await card(page, 'Lacks its output').getByLabel('Output').fill('{"body": {"id": 7}}');
  await button(page, 'Go on with this output').click();
  await status(page, 'succeeded');
  expect((await show(id)).outputs).toEqual({ n: 7 });
  expect(requests).toHaveLength(1);
});

test('a budget is raised, and a host step is answered', async () => {
  const { id } = await run(`budget: {duration: 1ms}
steps: [{run: sleep 0.1}, {run: 'true'}, {id: think, agent: host, access: read, prompt: Name the release}]`);
  const { page } = await open(`/runs/${id}`);
  await page.getByLabel('Time').fill('1h');
  expect(await card(page, 'Out of budget').innerText()).not.toContain('writ resume');
  await button(page, 'Raise the budget').click();
  await page.getByRole('textbox', { name: 'Answer' }).fill('Juniper');
  await button(page, 'Send the answer').click();
  await status(page, 'succeeded');
  expect((await show(id)).steps.at(-1).output.text).toBe('Juniper');
});

test('approvals behind 50 timers, beside a busy step and in a killed run are all listed', async () => {
  const beside = (name) => `strategy: graph\nsteps: [{approve: ${name}?}, {run: sleep 100}]`;
  const start = async (name, signal?) => {
    const { id } = (await writ.run({ text: beside(name) }, { detach: true, signal })).data;
    await vi.waitUntil(async () => (await show(id)).waiting.length > 0, { timeout: 60_000 });
    return id;
  };
  await run(ASK);
  for (let count = 0; count < 50; count++) await run('steps: [{wait: 1h}]');
  await start('busy');
  const kill = new AbortController();
  const killed = await start('killed', kill.signal);
  kill.abort();
  await vi.waitUntil(async () => (await show(killed)).status === 'interrupted', { timeout: 60_000 });
  const { page } = await open('/approvals');
  for (const question of ['Deploy to prod?', 'busy?', 'killed?']) await page.getByText(question).waitFor();
  expect(await page.title()).toBe('(3) Approvals · Writ');
  await page.goto(`${site.url}/runs/${killed}`);
  await page.getByText('No process is running it.').waitFor();
});

test('a push shows its commits and files, and who rejected it before and why', async () => {
  const remote = addRemote(site.dir);
  site.write({ 'prices.csv': 'tea,3\n' });
  git(site.dir, 'add', 'prices.csv');
  git(site.dir, 'commit', '-m', 'Raise the price of tea');
  const { id } = await run('steps: [{provider: git, args: push origin HEAD:main, executionTarget: repo_root}]');
  await writ.reject({ run: id, by: 'bo', note: 'wait for Monday' });
  await writ.resume({ run: id });
  const { page, inspect } = await open('/approvals');
  await page.getByRole('figure', { name: 'commits' }).getByText('Raise the price of tea').waitFor();
  expect(await page.getByRole('figure', { name: 'files' }).innerText()).toBe('prices.csv');
  await page.getByText('Rejected by bo: wait for Monday').waitFor();
  await inspect('push');
  await button(page, 'Approve').click();
  await page.getByText('It went ahead.').waitFor();
  await expect.poll(() => git(remote, 'log', '-1', '--format=%s'), { timeout: 60_000 }).toBe('Raise the price of tea');
});

test('a write whose file has since changed asks again, with the new diff', async () => {
  await run('steps: [{provider: files, args: write asked/notes.txt, with: {content: "new\\n"}}]');
  const { page } = await open('/approvals');
  await page.getByText('-first').waitFor();
  site.write({ 'asked/notes.txt': 'precious\n' });
  await button(page, 'Approve').click();
  await card(page, 'Needs approval').getByText('-precious').waitFor();
  await card(page, 'Answered').getByText('has come to ask again').waitFor();
  expect(site.read('asked/notes.txt')).toBe('precious\n');
});

test('who started and approved a run, who still must, and its inputs are on the card, the run, the step and the list', async () => {
  const { id } = await run(ASK.replace('approve:', 'approvers: [sre], approvals: 2, approve:'), { env: 'eu-west' });
  await writ.approve({ run: id, by: 'bo' });
  const { page } = await open('/approvals');
  await page.getByText('1 of 2 approved: bo. Still needs 1 of ada, di.').waitFor();
  expect(await page.getByRole('region').innerText()).toMatch(/started by cy.*env=eu-west/s);
  await page.getByLabel('Note').fill('checked the dashboards');
  await button(page, 'Approve').click();
  await page.getByText('It went ahead.').waitFor();
  await page.getByRole('link', { name: 'step go' }).click();
  const answers = /Approved by bo.*Approved by ada: checked the dashboards/s;
  expect(await page.getByRole('region', { name: 'Step' }).innerText()).toMatch(answers);
  await button(page, 'Close the step').click();
  expect(await page.getByRole('region', { name: 'Run' }).innerText()).toMatch(answers);
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByLabel('Search').fill('eu-west');
  await expect
    .poll(() => page.getByRole('listitem').allInnerTexts(), { timeout: 60_000 })
    .toEqual([expect.stringMatching(/started by cy.*env=eu-west/s)]);
  await page.getByLabel('To', { exact: true }).fill('2020-01-01');
  await page.getByText('No run matches').waitFor();
});

test('one approval covers the plan that is shown', async () => {
  const { id } = await run(
    `steps: [{for: [a, b, c], concurrency: 1, provider: files, args: "write asked/\${item}.txt", with: {content: Hello}}]`,
  );
  const { page, inspect } = await open(`/runs/${id}`);
  expect(await card(page, 'Plan').innerText()).toMatch(/asked\/b\.txt.*asked\/c\.txt/s);
  await inspect('ahead');
  await button(page, 'Approve the whole plan').click();
  await status(page, 'succeeded');
  expect(site.read('asked/c.txt')).toBe('Hello');
});

test('of 1,000 steps that wait, a few are drawn, and the plan cannot be approved unseen', async () => {
  const items = Array.from({ length: 1000 }, (_, index) => `acme/a-service-with-a-very-long-name-of-its-own-${index}`);
  const text =
    'inputs: {items: {type: list}}\nsteps: [{id: each, for: "${inputs.items}", concurrency: 1000, approve: "Restart ${item}?"}]';
  const { page, inspect } = await open(`/runs/${(await run(text, { items })).id}`);
  await button(page, 'Show more steps (990 left)').waitFor();
  await page.getByText('First show all the steps that wait.').waitFor();
  await page.getByRole('button', { name: /^waiting each.*1,000 waiting/ }).waitFor();
  await inspect('thousand');
});
