import { expect, test } from 'vitest';
import { project } from './writ.ts';

const PATIENT = { timeout: 50_000, interval: 20 };

test('the first start prints a sign-in link, tokens come and go while it serves, and a signal stops it cleanly', async () => {
  const { start, writ, json } = project({ 'writ.yaml': '{}' });
  const first = start('serve', '--port', '0');
  await expect.poll(() => first.output.stdout, PATIENT).toMatch(/token create/);
  const [, url, owner] = /Sign in: (http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(first.output.stdout);
  const me = async (token) => (await fetch(`${url}/api/me`, { headers: { authorization: `Bearer ${token}` } })).json();
  expect((await me(owner)).data).toMatchObject({ name: 'owner', role: 'approver' });

  const token = (await writ('token', 'create', 'ci')).stdout.trim();
  expect((await me(token)).data).toMatchObject({ name: 'ci', role: 'viewer' });
  expect((await writ('token', 'revoke', 'ci')).status).toBe(0);
  expect((await me(token)).error.code).toBe('unauthorized');
  expect((await json('token', 'list')).data.tokens).toEqual([
    { name: 'owner', role: 'approver', createdAt: expect.any(String) },
  ]);
  first.child.kill('SIGTERM');
  expect((await first.ended).status).toBe(0);

  const second = start('serve', '--port', '0', '--json');
  await expect.poll(() => second.output.stdout, PATIENT).toMatch(/\n$/);
  expect(JSON.parse(second.output.stdout).data.signIn).toBeNull();
});
