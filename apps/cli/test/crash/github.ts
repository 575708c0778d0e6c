import { createEmulator } from 'emulate';
import { REPO, type Reached, relay } from './relay.ts';

export const TOKEN = 'dummy-token';
const seed = {
  tokens: { [TOKEN]: { login: 'dev' } },
  github: {
    users: [{ login: 'dev' }],
    orgs: [{ login: 'acme', members: [{ login: 'dev', role: 'admin' }] }],
    repos: [{ owner: 'acme', name: 'widgets' }],
  },
};

/** The emulator behind a proxy. */
export async function github(reached: Reached) {
  const emulator = await createEmulator({ service: 'github', port: 0, seed });
  const { send, get, ...proxy } = await relay(reached, {
    origin: emulator.url.replace('localhost', '127.0.0.1'),
    token: TOKEN,
  });
  const { object } = await get(`${REPO}/git/ref/heads/main`);
  await send('POST', `${REPO}/git/refs`, JSON.stringify({ ref: 'refs/heads/next', sha: object.sha }));

  return {
    ...proxy,
    env: { GITHUB_API_URL: proxy.url, GH_TOKEN: TOKEN },
    /** The emulator's commit ids differ from one run to the next, so outputs are compared by what they name. */
    commits: async () => ({
      'the tip of next': (await get(`${REPO}/git/ref/heads/next`)).object?.sha,
      'the merge commit': (await get(`${REPO}/pulls/2`)).merge_commit_sha,
    }),
    async close() {
      proxy.close();
      await emulator.close();
    },
  };
}
