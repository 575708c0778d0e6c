import { freePort, git, repository } from '@writ/testbed';
import { startGitea } from '@writ/testbed/gitea';
import { giteaIssuer } from '@writ/testbed/issuers';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../cli/test/writ.ts';
import { launchChromium } from './chromium.ts';

const [browser, gitea] = await Promise.all([launchChromium(), startGitea()]);
afterAll(() => Promise.all([browser.close(), gitea.stop()]));
const issuer = giteaIssuer(gitea);

const FILES = {
  'writ.yaml': 'access: {approver: [sre]}',
  'capabilities/asks.yaml': 'steps:\n  - {approve: Go on?, approvers: [sre]}\n',
};

async function openTab(url) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  return page;
}

test('a person signs in at a real issuer, stays in across a kill, approves, and signs out', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { start, json } = project(FILES, await issuer.register(url));
  const serve = async () => {
    const server = start('serve', '--port', String(port));
    await vi.waitUntil(() => server.output.stdout.includes('redirect URI'), { timeout: 60_000 });
    return server;
  };
  await issuer.addPerson('ops-1', ['sre']);
  await issuer.addPerson('outsider');
  const repo = repository({ a: '' });
  const { id } = (await json('run', 'asks', '--repo', repo)).data;
  const first = await serve();
  expect((await json('token', 'list')).data.tokens).toEqual([]);

  const refused = await openTab(url);
  await issuer.signIn(refused, 'outsider');
  expect(await refused.getByRole('alert').textContent()).toContain('outsider@example.com has no role on this server');

  const page = await openTab(`${url}/runs/${id}`);
  const finishing = page.waitForRequest('**/auth/finish');
  await issuer.signIn(page, 'ops-1');
  await page.getByText('ops-1@example.com · approver').waitFor();
  await page.getByText(git(repo, 'rev-parse', 'HEAD')).waitFor();
  expect(page.url()).toBe(`${url}/runs/${id}`);

  first.child.kill('SIGKILL');
  await first.ended;
  await serve();
  const replayed = await fetch(`${url}/auth/finish`, { method: 'POST', body: (await finishing).postData() });
  expect((await replayed.json()).error.message).toBe('this sign-in has already been used');
  await page.reload();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect.poll(async () => (await json('show', id)).data.status, { timeout: 60_000 }).toBe('succeeded');

  const headers = { authorization: `Bearer ${await page.evaluate('localStorage["writ.token"]')}` };
  const me = async () => (await fetch(`${url}/api/me`, { headers })).status;
  expect(await me()).toBe(200);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect.poll(me).toBe(401);

  // The issuer remembers them, so one click is enough.
  await page.getByRole('button', { name: 'Continue with' }).click();
  await page.getByText('ops-1@example.com · approver').waitFor();
  await json('token', 'revoke', 'ops-1@example.com');
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toContain('the session has ended or was revoked');
});
