import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const REPO = '/repos/acme/widgets';

/** Is told of each write on arrival and once it is committed, and ends the exchange there by returning true. */
export type Reached = (moment: 'request' | 'reply') => Promise<boolean>;

/** A proxy before the forge at `origin`, whose API is below `root`. */
export async function relay(reached: Reached, { origin, root = '', token }) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const send = (method, path, body?) => fetch(origin + path, { method, headers, body: body || undefined });
  const get = async (path) => (await send('GET', root + path)).json();

  /** Refused ones too: a duplicate that the platform turns down was still sent. */
  const writes: string[] = [];
  const pending = new Set<Promise<unknown>>();
  const pass = async (request, response) => {
    const body = await text(request);
    const isWrite = request.method !== 'GET';
    if (isWrite && (await reached('request'))) return response.destroy();
    const reply = await send(request.method, request.url, body);
    // Gitea puts a merge off while it looks for conflicts, as often as timing has it.
    const answer = await reply.text();
    if (isWrite && !(reply.status === 405 && /try again later/.test(answer)))
      writes.push(`${request.method} ${request.url} ${reply.status}`);
    if (isWrite && (await reached('reply'))) return response.destroy();
    response.writeHead(reply.status, { 'content-type': 'application/json', ...countOf(reply) }).end(answer);
  };
  const proxy = createServer((request, response) => {
    const relaying = pass(request, response).catch(() => response.destroy());
    pending.add(relaying.finally(() => pending.delete(relaying)));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    send,
    get,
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
    close: () => proxy.close().closeAllConnections(),
  };
}

const countOf = ({ headers }: Response) =>
  Object.fromEntries([...headers].filter(([name]) => name === 'x-total-count'));
