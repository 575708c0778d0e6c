import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createEmulator } from 'emulate';

export const TOKEN = 'dummy-token';
const REPO = '/repos/acme/widgets';
const seed = {
  tokens: { [TOKEN]: { login: 'dev' } },
  github: {
    users: [{ login: 'dev' }],
    orgs: [{ login: 'acme', members: [{ login: 'dev', role: 'admin' }] }],
    repos: [{ owner: 'acme', name: 'widgets' }],
  },
};

/**
 * The emulator behind a proxy. `reached` is told of each write on arrival and once it is committed, and ends the
 * exchange there by returning true.
 */
export async function github(reached: (moment: 'request' | 'reply') => Promise<boolean>) {
  const emulator = await createEmulator({ service: 'github', port: 0, seed });
  const direct = emulator.url.replace('localhost', '127.0.0.1');
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  const send = (method, path, body?) => fetch(direct + path, { method, headers, body: body || undefined });
  const get = async (path) => (await send('GET', path)).json();
  const { object } = await get(`${REPO}/git/ref/heads/main`);
  await send('POST', `${REPO}/git/refs`, JSON.stringify({ ref: 'refs/heads/next', sha: object.sha }));

  /** Refused ones too: a duplicate that the platform turns down was still sent. */
  const writes: string[] = [];
  const pending = new Set<Promise<unknown>>();
  const relay = async (request, response) => {
    const body = await text(request);
    const isWrite = request.method !== 'GET';
    if (isWrite && (await reached('request'))) return response.destroy();
    const reply = await send(request.method, request.url, body);
    if (isWrite) writes.push(`${request.method} ${request.url} ${reply.status}`);
    if (isWrite && (await reached('reply'))) return response.destroy();
    response.writeHead(reply.status, { 'content-type': 'application/json' }).end(await reply.text());
  };
  const proxy = createServer((request, response) => {
    const relaying = relay(request, response).catch(() => response.destroy());
    pending.add(relaying.finally(() => pending.delete(relaying)));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Stands for the settle time: what a dead process sent has been dealt with. */
    settled: () => Promise.all(pending),
    async effects() {
      const titles = async (path, field) => (await get(REPO + path)).map((each) => each[field]).sort();
      return {
        writes: writes.toSorted(),
        repo: (await get('/repos/acme/gadgets')).full_name,
        issues: await titles('/issues?state=all', 'title'),
        comments: (await titles('/issues/1/comments', 'body')).map((body) => body.split('\n')[0]),
        pulls: await titles('/pulls?state=all', 'state'),
        releases: await titles('/releases', 'tag_name'),
      };
    },
    /** The emulator's commit ids differ from one run to the next, so outputs are compared by what they name. */
    commits: async () => ({
      'the tip of next': (await get(`${REPO}/git/ref/heads/next`)).object?.sha,
      'the merge commit': (await get(`${REPO}/pulls/2`)).merge_commit_sha,
    }),
    async close() {
      proxy.close().closeAllConnections();
      await emulator.close();
    },
  };
}
