import { loopback } from '@writ/testbed';
import { createEmulator } from 'emulate';
import { onTestFinished } from 'vitest';
import { client } from './client.ts';
import { standIn } from './stand-in.ts';

export const repo = 'acme/widgets';

const members = [
  { login: 'dev', role: 'admin' },
  { login: 'other', role: 'admin' },
];
const seed = {
  tokens: { 'dev-token': { login: 'dev' }, 'other-token': { login: 'other' } },
  github: {
    users: [{ login: 'dev' }, { login: 'other' }],
    orgs: [{ login: 'acme', members }],
    repos: [
      { owner: 'acme', name: 'widgets' },
      { owner: 'dev', name: 'notes', private: true },
      { owner: 'other', name: 'blog' },
    ],
  },
};

/** A server of our own and a client of it. */
export async function served(handle, env = {}) {
  const server = await loopback(handle);
  return { ...server, ...client({ GITHUB_API_URL: server.url, GH_TOKEN: 'dev-token', ...env }) };
}

/** The emulator, behind a server that records requests and answers the routes that it lacks. */
export async function world() {
  const emulator = await createEmulator({ service: 'github', port: 0, seed });
  onTestFinished(() => emulator.close());
  const direct = emulator.url.replace('localhost', '127.0.0.1');
  const lacking = standIn();
  const faults = { loseNextWrite: false };
  const github = await served(async (request, response) => {
    const reply = lacking(request) ?? (await forward(request));
    if (request.method === 'GET' || !faults.loseNextWrite) return reply;
    faults.loseNextWrite = false;
    response.destroy();
  });

  async function forward({ method, path, query, headers, body }) {
    if (method === 'GET' && path === '/orgs/acme/repos') {
      return { body: [(await forward({ method, path: `/repos/${repo}`, headers })).body] };
    }
    const reply = await fetch(`${direct}${path}?${new URLSearchParams(query)}`, {
      method,
      headers: { authorization: headers.authorization, 'content-type': 'application/json' },
      body: body ? JSON.stringify(body) : undefined,
    });
    const link = reply.headers.get('link')?.replace(/http:\/\/[^/]+/g, github.url);
    const text = await reply.text();
    const isJson = text && reply.headers.get('content-type')?.includes('json');
    return { status: reply.status, headers: link ? { link } : {}, body: isJson ? JSON.parse(text) : text };
  }

  async function branch(name, content = name) {
    const { object } = await github.run('git get-ref', { repo, ref: 'heads/main' });
    await github.run('git create-ref', { repo, ref: `refs/heads/${name}`, sha: object.sha });
    await github.run('file put', { repo, path: 'change.txt', content, branch: name });
  }

  return {
    ...github,
    faults,
    branch,
    other: client({ GITHUB_API_URL: github.url, GH_TOKEN: 'other-token' }),
    writes: () => github.requests.filter(({ method }) => method !== 'GET'),
  };
}
