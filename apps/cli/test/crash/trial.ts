import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { createWrit } from '@writ/sdk';
import { checkout } from './checkout.ts';
import type { github } from './github.ts';

const BUNDLE = resolve(process.env.WRIT_BUNDLE ?? join(import.meta.dirname, '../../dist/main.js'));
const PRELOAD = new URL('preload.js', import.meta.url).href;

/**
 * Runs release.yaml in a new world. The first process is killed at the first of `points`, the `resume` after it at
 * the second, and so on until one gets through. A point is `before commit N` or `after commit N` of the store,
 * `request N` or `reply N` of a write to the forge, or `during git X` or `after git X`.
 * Each process counts from 1.
 */
export async function trial(forge: typeof github, points: readonly string[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'writ-crash-')));
  const tally = join(root, 'tally');
  const local = checkout(root);
  let live: { child: ChildProcess; point?: string; request: number; reply: number };
  const remote = await forge(async (moment) => {
    const { child, point } = live;
    if (point !== `${moment} ${++live[moment]}`) return false;
    if (child.kill('SIGKILL')) await once(child, 'exit');
    return true;
  });
  const env = {
    ...local.env,
    WRIT_HOME: join(root, 'writ'),
    WRIT_SETTLE: '50ms',
    ...remote.env,
  };
  const observer = createWrit({ cwd: local.dir, env });

  async function launch(words: string[], point?: string) {
    const child = spawn(process.execPath, ['--import', PRELOAD, BUNDLE, '--json', ...words], {
      cwd: local.dir,
      env: { ...env, CRASH_AT: point, CRASH_TALLY: tally },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 120_000,
    });
    live = { child, point, request: 0, reply: 0 };
    local.arm(child.pid, point);
    const [stdout, stderr, [, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    await remote.settled();
    if (signal === 'SIGKILL') return undefined;
    assert.ok(stdout, `writ ${words.join(' ')} gave no reply: ${stderr}`);
    return JSON.parse(stdout);
  }

  try {
    const start = ['run', 'release.yaml', `at=${remote.url}`];
    let kills = 0;
    let reply = await launch(start, points[0]);
    while (!reply) {
      const [run] = (await observer.runs()).data.runs;
      assert.match(run?.status ?? 'unborn', /^(unborn|interrupted|succeeded)$/);
      reply = await launch(run ? ['resume', run.id] : start, points[++kills]);
    }
    assert.equal(reply.error, null);
    const { data: audit } = await observer.audit.verify();
    assert.deepEqual({ runs: audit.runs, problems: audit.problems }, { runs: 1, problems: [] });

    let outputs = JSON.stringify(reply.data.outputs);
    for (const [name, sha] of Object.entries(await remote.commits())) outputs = outputs.replaceAll(sha, name);
    const result = {
      outputs: JSON.parse(outputs),
      steps: reply.data.steps.map(({ path, status, output }) => [path, status, Object.keys(output ?? {}).sort()]),
      unknownOutcomes: reply.data.unknownOutcomes,
      ...local.effects(),
      ...(await remote.effects()),
    };
    return { kills, commits: Number(readFileSync(tally, 'utf8')), result };
  } finally {
    await observer.close();
    await remote.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
