// GitHub and an npm registry on loopback, with just what the five tasks meet.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { project } from '../frame/project.ts';

export const FAILURE = 'FAIL test/cart.test.js: expected a total of 42, but got 41';

const user = { login: 'octocat', id: 1, type: 'User' };
const issues = Array.from({ length: 60 }, (_, index) => ({
  id: 1000 + index,
  number: index + 1,
  title: `The cart loses its contents in case ${index + 1}`,
  body: 'Steps to reproduce, what was expected, and what happened instead. '.repeat(8),
  state: 'open',
  user,
  labels: [],
  html_url: `https://github.example/acme/shop/issues/${index + 1}`,
  updated_at: index % 5 === 0 ? '2020-01-01T00:00:00Z' : '2026-01-01T00:00:00Z',
}));
const passed = Array.from({ length: 5100 }, (_, n) => `2026-01-01T00:00:00.000Z ok ${n} - the cart keeps item ${n}\n`);

/** `known` holds the replies to GET by path. Every other method is a write, which is kept in `writes`. */
export async function platform() {
  const writes: string[] = [];
  const known = new Map<string, unknown>([
    ['/repos/acme/shop', { full_name: 'acme/shop', default_branch: 'main' }],
    ['/repos/acme/shop/issues', issues],
    ['/repos/acme/shop/pulls', []],
    ['/repos/acme/shop/releases', []],
    [
      '/repos/acme/shop/actions/runs',
      { total_count: 1, workflow_runs: [{ id: 7, name: 'CI', conclusion: 'failure' }] },
    ],
    [
      '/repos/acme/shop/actions/runs/7/jobs',
      { total_count: 1, jobs: [{ id: 8, name: 'test', status: 'completed', conclusion: 'failure' }] },
    ],
    ['/repos/acme/shop/actions/jobs/8/logs', Buffer.from(`${passed.join('')}${FAILURE}\nProcess exited with 1\n`)],
    ...issues.map((issue) => [`/repos/acme/shop/issues/${issue.number}`, issue] as const),
    ...issues.map(({ number }) => [`/repos/acme/shop/issues/${number}/labels`, []] as const),
  ]);
  const server = createServer(async (request, response) => {
    const [path = ''] = String(request.url).split('?');
    const sent = JSON.parse((await text(request)) || '{}');
    const isRead = request.method === 'GET';
    if (!isRead) writes.push(path);
    const made = sent.labels?.map((name: string) => ({ name })) ?? {
      ...sent,
      id: 1,
      number: 61,
      user,
      html_url: `https://github.example${path}/61`,
    };
    const body = isRead ? known.get(path) : made;
    response.writeHead(body ? (isRead ? 200 : 201) : 404, {
      'content-type': Buffer.isBuffer(body) ? 'text/plain' : 'application/json',
    });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const versions = ['1.0.0', '2.0.0'].map((version) => {
    using folder = project({ 'package/package.json': JSON.stringify({ name: 'left', version }) });
    const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: folder.dir });
    const path = `/left/-/left-${version}.tgz`;
    known.set(path, tarball);
    const dist = { tarball: url + path, integrity: `sha512-${hash('sha512', tarball, 'base64')}` };
    return [version, { name: 'left', version, dist }];
  });
  known.set('/left', { name: 'left', 'dist-tags': { latest: '2.0.0' }, versions: Object.fromEntries(versions) });
  return { url, known, writes, [Symbol.dispose]: () => void server.close() };
}
