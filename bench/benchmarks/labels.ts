import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import type { Row } from '../frame/benchmark.ts';
import { condaPeer } from '../frame/peers.ts';
import { project } from '../frame/project.ts';

const REPLY_MS = 50;
const COLOR = 'd73a4a';
const REPOS = Array.from({ length: 100 }, (_, index) => `acme/repo-${index}`);
const LABELS = Array.from({ length: 12 }, (_, index) => `label-${index}`);
const SYNC_LABELS = join(import.meta.dirname, '../../examples/sync-labels.yaml');

const LOOP = `for repo in $REPOS; do for label in $LABELS; do
  test "$(gh api "$GITHUB_API_URL/repos/$repo/labels/$label" --jq .color)" = ${COLOR} || exit 1
done; done`;

/** Whole commands, once each, since the loop takes minutes. Both sides ask for each label apart. */
export default async function* (): AsyncIterable<Row> {
  const path = [condaPeer('gh=2.102.0'), process.env.PATH].join(delimiter);
  const labels = LABELS.map((name) => ({ name, color: COLOR }));
  using sample = project({ 'inputs.json': JSON.stringify({ org: 'acme', labels }) });
  using github = await slowGitHub();
  Object.assign(sample.env, { GITHUB_API_URL: github.url, GH_TOKEN: 'dummy', GH_ENTERPRISE_TOKEN: 'dummy' });

  const ours = await time(sample.start('run', SYNC_LABELS, '--inputs', 'inputs.json'));
  assert.equal(github.checked.size, REPOS.length * LABELS.length);

  const lists = { REPOS: REPOS.join(' '), LABELS: LABELS.join(' ') };
  const env = { ...sample.env, ...lists, PATH: path, GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false' };
  const theirs = await time(spawn('sh', ['-c', LOOP], { cwd: sample.dir, env, stdio: ['ignore', 'ignore', 2] }));
  yield {
    name: `check ${LABELS.length} labels in ${REPOS.length} repositories, ${REPLY_MS} ms a reply, nothing to change`,
    value: ours,
    unit: 'ms',
    against: { name: 'a shell loop over `gh api`', value: theirs },
    atMost: 1 / 15,
  };
}

async function time(child: ChildProcess): Promise<number> {
  const began = performance.now();
  child.stdout?.resume();
  const [status] = await once(child, 'close');
  assert.equal(status, 0, `${child.spawnargs.join(' ')} failed`);
  return performance.now() - began;
}

/** An organization whose labels are all as wanted. It refuses every write. */
async function slowGitHub() {
  const checked = new Set<string>();
  const server = createServer(({ method, url = '' }, response) => {
    const name = /\/labels\/([\w-]+)$/.exec(url)?.[1];
    if (name) checked.add(url);
    const body = name ? { name, color: COLOR } : REPOS.map((repo) => ({ full_name: repo, archived: false }));
    response.writeHead(method === 'GET' ? 200 : 405, { 'content-type': 'application/json' });
    setTimeout(() => response.end(JSON.stringify(body)), REPLY_MS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, checked, [Symbol.dispose]: () => void server.close() };
}
