import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres, startTemporal } from '@writ/testbed/cluster';
import { openSite, type Site, WRITTEN } from './site.ts';

const STOPS = { ended: 'succeeded', unlanded: 'waiting', unpushed: 'waiting', hosted: 'waiting' };

export async function recordSqlite(bundle: string, archive: string): Promise<void> {
  const site = openSite('sqlite', bundle);
  try {
    makeProject(site);
    await leaveRuns(site, bundle, []);
    pack(site, archive, 'home');
  } finally {
    site.close();
  }
}

/** The worker's home is left out, as if its machine were lost, so the lanes must come from the mirror. */
export async function recordPostgres(bundle: string, archive: string): Promise<void> {
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
  const url = postgres.newDatabase();
  const variables = { WRIT_DATABASE_URL: url, TEMPORAL_ADDRESS: temporal.address };
  const site = openSite('postgres', bundle, variables);
  const env = { ...site.env, WRIT_MIRROR: join(site.root, 'mirror.git') };
  makeProject(site);
  site.run('git', 'init', '--quiet', '--bare', '--template=', env.WRIT_MIRROR);
  const worker = spawn(process.execPath, [bundle, 'worker'], { cwd: site.root, env, stdio: 'ignore' });
  try {
    await leaveRuns(site, bundle, [worker]);
    writeFileSync(join(site.root, 'dump.sql'), postgres.dump(url));
    pack(site, archive, 'mirror.git', 'dump.sql');
  } finally {
    worker.kill('SIGKILL');
    site.close();
    await Promise.all([postgres.stop(), temporal.stop()]);
  }
}

function makeProject({ project, run }: Site): void {
  cpSync(join(WRITTEN, 'project'), project, { recursive: true });
  const origin = join(project, '../origin.git');
  run('git', 'init', '--quiet', '--bare', '--template=', '--initial-branch=main', origin);
  run('git', 'init', '--quiet', '--template=', '--initial-branch=main');
  run('git', 'add', '--all');
  run('git', 'commit', '--quiet', '--message', 'First commit');
  run('git', 'remote', 'add', 'origin', origin);
  run('git', 'push', '--quiet', 'origin', 'main');
}

async function leaveRuns({ root, project, env, writ }: Site, bundle: string, workers: ReturnType<typeof spawn>[]) {
  const runs: Record<string, string> = {};
  for (const [name, status] of Object.entries(STOPS)) {
    const { data, error } = writ('run', name, ...(name === 'ended' ? [`long=${'é'.repeat(17_000)}`] : []));
    assert.equal(data?.status, status, error?.message);
    runs[name] = data.id;
  }
  const { head } = writ('audit', 'verify').data;

  const hold = join(root, 'hold');
  writeFileSync(hold, '');
  const options = { cwd: project, env, stdio: 'ignore' } as const;
  const command = spawn(process.execPath, [bundle, 'run', 'killed', `hold=${hold}`], options);
  while (readFileSync(hold, 'utf8') === '') {
    assert.equal(command.exitCode, null, 'the run has ended before its second agent step');
    await sleep(100);
  }
  runs.killed = writ('show', 'last').data.id;
  await Promise.all([command, ...workers].map((each) => each.kill('SIGKILL') && once(each, 'exit')));
  rmSync(hold);
  writeFileSync(join(root, 'left.json'), JSON.stringify({ head, runs }));
}

function pack({ root, run }: Site, archive: string, ...more: string[]): void {
  const anonymous = ['--owner=0', '--group=0', '--numeric-owner'];
  run('tar', '-czf', archive, ...anonymous, '-C', root, 'project', 'origin.git', 'left.json', ...more);
}
