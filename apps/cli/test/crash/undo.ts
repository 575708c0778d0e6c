import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { checkout } from './checkout.ts';
import { github, TOKEN } from './github.ts';

const BUNDLE = join(import.meta.dirname, '../../dist/main.js');
const PRELOAD = new URL('preload.js', import.meta.url).href;

const WRITES = `
steps:
  - {provider: github, args: issue create acme/widgets title=Release}
  - {provider: github, args: issue comment acme/widgets 1 body=one}
  - {provider: files, args: append CHANGES.md 2.0}
  - {provider: files, args: write new/file.txt text}
  - {provider: git, args: add new}
  - {provider: git, args: commit message=Release}
  - {provider: git, args: tag v2}
  - {provider: git, args: push tags=true}
  - {approve: Keep it?}
`;

/** The command that takes the writes back. A rejection fails the capability. */
export type Way = 'undo' | 'rollback';

const IN_FLIGHT = ['request 1', 'reply 1', 'request 2', 'reply 2'].concat(
  ['push', 'update-ref', 'reset'].flatMap((word) => [`during git ${word}`, `after git ${word}`]),
);

/** Makes the writes, takes them back in a process that is killed at `point`, and goes on as a user would. */
export async function reverseKilledAt(way: Way, point?: string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'writ-crash-')));
  const local = checkout(root);
  const seen = { request: 0, reply: 0 };
  let child: ChildProcess | undefined;
  const remote = await github(async (moment) => {
    if (!child || point !== `${moment} ${++seen[moment]}` || !child.kill('SIGKILL')) return false;
    await once(child, 'exit');
    return true;
  });
  const env = {
    ...local.env,
    WRIT_HOME: join(root, 'writ'),
    WRIT_SETTLE: '50ms',
    GITHUB_API_URL: remote.url,
    GH_TOKEN: TOKEN,
  };
  const git = (...args) => execFileSync('git', args, { cwd: local.dir, env, encoding: 'utf8' }).trim();
  const writ = createWrit({ cwd: local.dir, env });
  try {
    local.arm(0);
    await writ.run({ operation: 'git push' });
    const status = git('status', '--short');
    const { id: run } = (await writ.run({ text: `rollback: ${way === 'rollback'}${WRITES}` })).data;
    if (way === 'undo') await writ.approve({ run });

    child = spawn(process.execPath, ['--import', PRELOAD, BUNDLE, way === 'undo' ? 'undo' : 'reject', run], {
      cwd: local.dir,
      env: { ...env, CRASH_AT: point, CRASH_TALLY: join(root, 'tally') },
      stdio: 'ignore',
    });
    local.arm(child.pid, point);
    const [, signal] = await once(child, 'exit');
    child = undefined;
    local.arm(0);
    await remote.settled();

    let { data } = await writ.show({ run: 'last' });
    if (data.status === 'interrupted') ({ data } = await writ.resume({ run: data.id }));
    // It was killed before the request was stored.
    if (!data.undone) ({ data } = await (way === 'undo' ? writ.undo({ run }) : writ.reject({ run })));

    const ending = way === 'undo' ? 'succeeded' : 'failed';
    assert.deepEqual([data.status, data.left, data.unknownOutcomes, data.undone.length], [ending, [], [], 9]);
    const { writes, comments } = await remote.effects();
    assert.deepEqual([writes.map((each) => each.split(' ')[0]), comments], [['DELETE', 'PATCH', 'POST', 'POST'], []]);
    assert.equal(
      git('-C', '../remote', 'log', '--all', '--format=%s%d'),
      'Revert "Release" (HEAD -> main)\nRelease\nFirst',
    );
    assert.deepEqual([git('status', '--short'), git('tag'), existsSync(join(local.dir, 'new'))], [status, '', false]);
    assert.equal(readFileSync(join(local.dir, 'CHANGES.md'), 'utf8'), '1.0\n');
    assert.deepEqual((await writ.audit.verify()).data.problems, []);
    return signal ? { killed: true } : { commits: Number(readFileSync(join(root, 'tally'), 'utf8')) };
  } catch (cause) {
    throw new Error(`${way} killed at ${point}: ${cause.message}`, { cause });
  } finally {
    await writ.close();
    await remote.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Every point at which this way can be killed. */
export async function pointsOf(way: Way): Promise<string[]> {
  const { commits } = await reverseKilledAt(way);
  const boundaries = Array.from({ length: commits }, (_, index) => [
    `before commit ${index + 1}`,
    `after commit ${index + 1}`,
  ]);
  return [...IN_FLIGHT, ...boundaries.flat()];
}
