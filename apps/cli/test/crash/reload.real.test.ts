import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { github, TOKEN } from './github.ts';

const BUNDLE = join(import.meta.dirname, '../../dist/main.js');
const PRELOAD = new URL('preload.js', import.meta.url).href;

const issue = '{id: issue, provider: github, args: issue create acme/widgets title=Release}';
const comment = (body) =>
  `{provider: github, args: "issue comment acme/widgets \${steps.issue.output.number} body=${body}"}`;
const BROKEN = `steps: [${issue}, ${comment('one')}, {provider: files, args: read absent}]`;
// The new first step moves the two writes that were made, and a third follows them.
const MENDED = `steps: [{set: {a: 1}}, ${issue}, ${comment('one')}, ${comment('two')}]`;

/** Reloads a failed run in a process that is killed at `point`, and goes on as a user would. */
async function reloadKilledAt(point?: string) {
  let child: ReturnType<typeof spawn> | undefined;
  const remote = await github(async (moment) => {
    if (point !== moment || !child?.kill('SIGKILL')) return false;
    await once(child, 'exit');
    return true;
  });
  const dir = scratch({ 'job.yaml': BROKEN });
  const env = cleanEnv({ WRIT_SETTLE: '20ms', GITHUB_API_URL: remote.url, GH_TOKEN: TOKEN });
  const writ = createWrit({ cwd: dir, env });
  try {
    await writ.run({ capability: 'job.yaml' });
    writeFiles(dir, { 'job.yaml': MENDED });
    child = spawn(process.execPath, ['--import', PRELOAD, BUNDLE, 'resume', 'last', '--reload'], {
      cwd: dir,
      env: { ...env, CRASH_AT: point, CRASH_TALLY: join(dir, 'tally') },
      stdio: 'ignore',
    });
    const [, signal] = await once(child, 'exit');
    child = undefined;
    await remote.settled();
    const again = await writ.resume({ run: 'last', reload: true });
    expect((again.error?.code === 'conflict' ? await writ.resume({ run: 'last' }) : again).error, point).toBe(null);
    expect(await remote.effects(), point).toMatchObject({
      issues: ['Release'],
      comments: ['one', 'two'],
      writes: { length: 3 },
    });
    expect((await writ.audit.verify()).data.problems).toEqual([]);
    return signal ? { killed: true } : { commits: Number(readFileSync(join(dir, 'tally'), 'utf8')) };
  } finally {
    await writ.close();
    await remote.close();
  }
}

test('a reload that is killed after any commit, or with its write in flight, sends each write once', async () => {
  const { commits } = await reloadKilledAt();
  const points = ['request', 'reply', ...Array.from({ length: commits }, (_, index) => `after commit ${index + 1}`)];
  let kills = 0;
  for (const point of points) if ((await reloadKilledAt(point)).killed) kills++;
  // The number of commits varies a little with timing.
  expect(kills).toBeGreaterThan(points.length / 2);
});
