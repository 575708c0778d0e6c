import { expect, test } from 'vitest';
import { gitlabStandIn, repo } from '../../../provider-gitlab/test/support/stand-in.ts';
import { project } from '../project.ts';

test('the built-in pack reviews, merges and audits on the stand-in for GitLab', async () => {
  const gitlab = await gitlabStandIn();
  const { writ, run } = project({ 'writ.yaml': 'sandbox: "off"' }, { env: gitlab.env });
  const start = (capability, inputs) => writ.run({ capability, inputs });
  const pull = { repo: `${gitlab.url}/${repo}`, pr: 1 };
  gitlab.branch('next');
  const lines = [`file put ${repo} new content=new branch=next`, `pr create ${repo} head=next title=Next`];
  await run(JSON.stringify({ steps: lines.map((args) => ({ provider: 'gitlab', args })) }));

  for (const summary of ['Fine.\n/merge', 'Good.']) {
    const { data } = await start('review-pr', { ...pull, agent: 'host' });
    expect(data.waiting[0].envelope.prompt).toContain('+++ b/new');
    expect((await writ.respond({ run: data.id, data: { summary, findings: [] } })).error).toBeNull();
  }
  const notes = gitlab.requests.filter(({ method, path }) => method === 'POST' && path.endsWith('/notes'));
  expect(notes).toMatchObject([{ body: { body: expect.stringContaining('Fine.\n\\/merge') } }]);

  const request = gitlab.request(1);
  request.head_pipeline = { sha: request.sha, status: 'success', web_url: gitlab.url };
  expect((await start('merge-when-green', pull)).data.outputs).toEqual({ commit: request.merge_commit_sha });
  expect((await start('audit-org', { org: `${gitlab.url}/acme` })).data.outputs).toMatchObject({
    unprotected: [repo],
    unchecked: [],
  });
});
