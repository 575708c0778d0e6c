import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, scratch } from '@writ/testbed';
import { startGitea } from '@writ/testbed/gitea';
import { expect, onTestFinished, test } from 'vitest';
import { project } from '../project.ts';

test('with only its own description, Gitea is listed across pages, written to, refused and audited', async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.stop());
  const user = gitea.addUser('dev');
  await gitea.addRepository(user, 'web');
  // Gitea gives at most 50 on a page.
  const names = Array.from({ length: 60 }, (_, index) => `label-${index + 10}`);
  for (const name of names) await gitea.api(user, 'POST', '/repos/dev/web/labels', { name, color: '#00aabb' });

  const { writ } = project(
    {
      'writ.yaml': `providers: {code: {openapi: gitea.json}}
policy: {rules: [{deny: code repository delete, resource: dev/*}]}`,
      'gitea.json': await (await fetch(`${gitea.url}/swagger.v1.json`)).text(),
    },
    { env: { WRIT_API_CODE_URL: gitea.url, WRIT_API_CODE_TOKEN: user.token } },
  );
  const call = (operation, ...args) => writ.run({ operation: `code ${operation}`, args: ['dev', 'web', ...args] });

  expect((await call('issue list-labels')).data.outputs.map(({ name }) => name)).toEqual(names);
  const created = await call('issue create-issue', 'title=From a description');
  expect(created.data.outputs).toMatchObject({ number: 1 });
  expect(await gitea.api(user, 'GET', '/repos/dev/web/issues')).toMatchObject([{ title: 'From a description' }]);
  expect((await call('repository delete')).error.code).toBe('denied');
  expect(await gitea.api(user, 'GET', '/repos/dev/web')).toMatchObject({ name: 'web' });

  const record = await Array.fromAsync(writ.audit.export());
  const judged = record.map(({ body }) => JSON.parse(body)).filter(({ action }) => action);
  expect(judged.toSorted((a, b) => a.at - b.at)).toMatchObject([
    { action: 'code issue list-labels', effect: 'read', resource: 'dev/web', verdict: 'allow' },
    { action: 'code issue create-issue', effect: 'write', resource: 'dev/web', verdict: 'allow' },
    { action: 'code repository delete', effect: 'destroy', resource: 'dev/web', type: 'action.denied' },
  ]);
  expect(JSON.stringify(record)).not.toContain(user.token);
  expect((await writ.audit.verify()).error).toBeNull();
});

test("GitHub's description is parsed once, and only when one of its operations is needed", async () => {
  const source = process.env.GITHUB_OPENAPI;
  if (!source) throw new Error('GITHUB_OPENAPI must name api.github.com.json from @octokit/openapi. See .ci/install.');
  const { url, requests } = await loopback(() => ({ body: { name: 'web' } }));
  const home = scratch();
  const dir = scratch({ 'writ.yaml': `providers: {hub: {openapi: ${JSON.stringify(source)}}}` });
  const open = () => project(dir, { env: { WRIT_HOME: home, WRIT_API_HUB_URL: url } }).writ;
  const copies = () =>
    readdirSync(home, { recursive: true })
      .filter((path) => /openapi.+\.json$/.test(path))
      .map((path) => statSync(join(home, path)).ino);

  expect((await open().run({ operation: 'files read', args: ['writ.yaml'] })).data.status).toBe('succeeded');
  expect(copies()).toEqual([]);
  expect((await open().operations({ provider: 'hub', limit: 1 })).data.total).toBe(1234);
  const kept = copies();
  expect(kept).toHaveLength(1);
  expect((await open().run({ operation: 'hub repos get', args: ['acme', 'web'] })).data.outputs).toEqual({
    name: 'web',
  });
  expect(requests).toMatchObject([{ path: '/repos/acme/web' }]);
  expect(copies()).toEqual(kept);
});
