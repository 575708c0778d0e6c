import { loopback } from '@writ/testbed';
import { world as emulatedGithub, repo as onGithub } from '../../../provider-github/test/support/world.ts';
import { gitlabStandIn, repo as onGitlab } from '../../../provider-gitlab/test/support/stand-in.ts';
import { project } from '../project.ts';

let repositories = 0;

/** By provider: a forge with one repository, and what only a person or a CI job would do there. */
export const worlds = (gitea, dev) => ({
  async github() {
    const github = await emulatedGithub();
    return relayed(github.url, (url) => ({ GITHUB_API_URL: url, GH_TOKEN: 'dev-token' }), {
      repo: onGithub,
      async branch(name) {
        const { object } = await github.run('git get-ref', { repo: onGithub, ref: 'heads/main' });
        await github.run('git create-ref', { repo: onGithub, ref: `refs/heads/${name}`, sha: object.sha });
      },
      // Its stand-in reports a failed status on every commit.
      failCheck() {},
    });
  },
  async gitea() {
    const owner = `org${++repositories}`;
    const repo = `${owner}/widgets`;
    await gitea.api(dev, 'POST', '/orgs', { username: owner });
    await gitea.api(dev, 'POST', `/orgs/${owner}/repos`, {
      name: 'widgets',
      private: true,
      auto_init: true,
      readme: 'Default',
    });
    return relayed(gitea.url, (url) => ({ GITEA_URL: url, GITEA_TOKEN: dev.token }), {
      repo,
      branch: (name) => gitea.api(dev, 'POST', `/repos/${repo}/branches`, { new_branch_name: name }),
      failCheck: ({ head }) =>
        gitea.api(dev, 'POST', `/repos/${repo}/statuses/${head.sha}`, { context: 'ci', state: 'failure' }),
    });
  },
  async gitlab() {
    const gitlab = await gitlabStandIn();
    return relayed(gitlab.url, (url) => ({ ...gitlab.env, GITLAB_HOST: url }), {
      repo: onGitlab,
      branch: gitlab.branch,
      failCheck({ number, head }) {
        gitlab.request(number).head_pipeline = { sha: head.sha, status: 'failed', web_url: gitlab.url };
      },
    });
  },
});

/** A project whose requests pass a proxy, which records the writes and can lose their replies. */
async function relayed(target, envOf, forge) {
  const faults = { loseReplies: false };
  const proxy = await loopback(async ({ method, path, query, headers: { authorization, accept }, body }, response) => {
    const reply = await fetch(`${target}${path}?${new URLSearchParams(query)}`, {
      method,
      headers: { authorization, accept, 'content-type': 'application/json' },
      body: body ? JSON.stringify(body) : undefined,
    });
    const text = await reply.text();
    if (method !== 'GET' && faults.loseReplies) return void response.destroy();
    const kept = [...reply.headers].filter(([name]) => /^(x-|content-type)/.test(name));
    return { status: reply.status, headers: Object.fromEntries(kept), body: text };
  });
  const env = { ...envOf(proxy.url), WRIT_SETTLE: '50ms' };
  const here = project({}, { env });
  const address = `${proxy.url}/${forge.repo}`;
  const attempt = (args, params = {}) =>
    here.run(
      JSON.stringify({
        steps: [
          { id: 'it', provider: 'forge', args, with: { ...(args !== 'repo list' && { repo: address }), ...params } },
        ],
        outputs: { it: '${steps.it.output}' },
      }),
    );
  return {
    ...forge,
    ...here,
    url: proxy.url,
    address,
    faults,
    attempt,
    /** The output of one `forge` operation on the repository. */
    async forge(args, params) {
      const { data, error } = await attempt(args, params);
      if (error) throw new Error(`${args}: ${error.code}: ${error.message}`);
      return data.outputs.it;
    },
    /** The writes since it was last asked. */
    writes: () => proxy.requests.splice(0).filter(({ method }) => method !== 'GET'),
  };
}
