// Real PostgreSQL and Temporal on loopback, and workers of the built CLI. The benchmarks use it too, so it knows no vitest.
import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { freePort } from './ports.ts';
import { end, keep, NOBODY } from './service.ts';

export const BUNDLE = resolve(process.env.WRIT_BUNDLE ?? `${import.meta.dirname}/../../../apps/cli/dist/main.js`);

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** Without `fsync` it survives its own crash, though not the machine's, and starts again much sooner. */
export async function startPostgres({ fsync = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'writ-postgres-'));
  chmodSync(dir, 0o777);
  const port = String(await freePort());
  const [version = ''] = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const { prefix, user } = unprivileged();
  const options = { ...user, cwd: dir, env: { PATH: `${join(DEBIAN_POSTGRES, version, 'bin')}:${process.env.PATH}` } };
  const run = (...words: string[]) => {
    const [program = '', ...args] = [...prefix, ...words];
    return execFileSync(program, args, { ...options, stdio: 'pipe', encoding: 'utf8' });
  };
  const server = ['-h', '127.0.0.1', '-p', port];
  run('initdb', '--no-sync', '--auth=trust', '--encoding=UTF8', '--username=writ', 'data');
  const argv = [...prefix, 'postgres', '-D', 'data', '-k', '', '-c', `fsync=${fsync}`, ...server];
  const service = await keep(argv, options, { dir, signal: 'SIGQUIT', probe: () => run('pg_isready', ...server) });
  let databases = 0;
  return {
    ...service,
    sql: (url: string, statement: string) => run('psql', '-XAtc', statement, url),
    dump: (url: string) => run('pg_dump', '--no-owner', url),
    restore: (url: string, file: string) => run('psql', '-Xq', '--set=ON_ERROR_STOP=1', '--file', file, url),
    newDatabase(...flags: string[]) {
      const name = `store${++databases}`;
      run('createdb', ...server, '--username=writ', ...flags, name);
      return `postgres://writ@127.0.0.1:${port}/${name}`;
    },
  };
}

/** `folders` are searched for its program before the PATH. */
export async function startTemporal(...folders: string[]) {
  const dir = mkdtempSync(join(tmpdir(), 'writ-temporal-'));
  const port = String(await freePort());
  const address = `127.0.0.1:${port}`;
  const options = { cwd: dir, env: { PATH: [...folders, process.env.PATH].join(':'), HOME: dir } };
  const argv = [
    ...['temporal', 'server', 'start-dev', '--headless', '--ip', '127.0.0.1', '--port', port],
    ...['--db-filename', 'temporal.db', '--sqlite-pragma', 'journal_mode=wal', '--sqlite-pragma', 'synchronous=off'],
    ...['--dynamic-config-value', 'history.transferProcessorMaxPollRPS=1000'],
  ];
  const cli = (...words: string[]) =>
    execFileSync('temporal', [...words, '--address', address], { ...options, stdio: 'pipe', encoding: 'utf8' });
  const probe = () => cli('operator', 'namespace', 'describe', '--namespace', 'default');
  return { ...(await keep(argv, options, { dir, signal: 'SIGKILL', probe })), address, cli };
}

/** Starts `writ worker`. `ready` settles once it takes runs. */
export function startWorker(cwd: string, env: NodeJS.ProcessEnv, ...args: string[]) {
  const child = spawn(process.execPath, [BUNDLE, 'worker', ...args], { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  const ready = new Promise<void>((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (text) => {
      log += text;
      if (log.includes('working, with')) resolve();
    });
    child.on('close', () => reject(new Error(`the worker has ended: ${log}`)));
  });
  return { child, ready, log: () => log, stop: (signal: NodeJS.Signals = 'SIGKILL') => end(child, signal) };
}

/** PostgreSQL refuses to run as root. The root of a user namespace cannot change user, only enter another namespace. */
function unprivileged(): { prefix: string[]; user?: { uid: number; gid: number } } {
  if (process.getuid?.() !== 0) return { prefix: [] };
  const isAlone = existsSync('/proc/self/uid_map') && /\s1\s*$/.test(readFileSync('/proc/self/uid_map', 'utf8'));
  return isAlone ? { prefix: ['unshare', `--map-user=${NOBODY}`] } : { prefix: [], user: { uid: NOBODY, gid: NOBODY } };
}
