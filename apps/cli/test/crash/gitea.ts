import { startGitea } from '@writ/testbed/gitea';
import { REPO, type Reached, relay } from './relay.ts';

/** One real Gitea for a whole campaign. Each trial gets its repositories anew, behind a proxy. */
export async function giteaServer() {
  const server = await startGitea();
  const dev = server.addUser('dev');
  const api = (method, path, body?) => server.api(dev, method, path, body);
  await api('POST', '/orgs', { username: 'acme' });

  async function forge(reached: Reached) {
    for (const { full_name } of await api('GET', '/orgs/acme/repos')) await api('DELETE', `/repos/${full_name}`);
    await api('POST', '/orgs/acme/repos', { name: 'widgets', auto_init: true, readme: 'Default' });
    await api('POST', `${REPO}/branches`, { new_branch_name: 'next' });
    const { send: _, get, ...proxy } = await relay(reached, { origin: server.url, root: '/api/v1', token: dev.token });
    return {
      ...proxy,
      env: { GITEA_URL: proxy.url, GITEA_TOKEN: dev.token },
      async effects() {
        const effects = await proxy.effects();
        // Gitea lists a pull request among the issues, as GitHub does and its emulator does not.
        return { ...effects, issues: (await get(`${REPO}/issues?state=all&type=issues`)).map(({ title }) => title) };
      },
      commits: async () => ({
        'the tip of next': (await get(`${REPO}/branches/next`)).commit.id,
        'the merge commit': (await get(`${REPO}/pulls/2`)).merge_commit_sha,
      }),
    };
  }
  return { forge, stop: () => server.stop() };
}
