import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from './cache-folder.ts';
import { OLDEST_NODE, PINNED_NODE } from './versions.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const WINDOWS = process.platform === 'win32';

/** Runs this command again under the pinned Node, and ends as that process ends. */
export function relaunch(words: readonly string[]): void {
  const problem = `writ needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}`;
  if (process.env.WRIT_NO_NODE_DOWNLOAD === '1') {
    refuse(problem, `Upgrade Node, or unset WRIT_NO_NODE_DOWNLOAD to use Node ${PINNED_NODE} from npm.`);
    return;
  }
  console.error(`${problem}: using Node ${PINNED_NODE} from npm (WRIT_NO_NODE_DOWNLOAD=1 turns this off)`);
  const failed = (error: unknown) =>
    refuse(`could not get Node ${PINNED_NODE} from npm: ${(error as Error).message}`, 'Upgrade Node, or try again.');
  try {
    const child = spawn(pinnedNode(), [process.argv[1] ?? '', ...words], { stdio: 'inherit' });
    for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
    child.on('error', failed).on('exit', (status, signal) => {
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
      else process.exitCode = status ?? 1;
    });
  } catch (error) {
    failed(error);
  }
}

function pinnedNode(): string {
  const folder = join(cacheFolder(), `node-${PINNED_NODE}`);
  const program = join('node_modules', 'node', 'bin', WINDOWS ? 'node.exe' : 'node');
  if (!existsSync(join(folder, program))) install(folder, program);
  return join(folder, program);
}

/** Installs beside the folder and then renames, so that no other start finds half an installation. */
function install(folder: string, program: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  const staging = mkdtempSync(`${folder}-`);
  try {
    const args = ['install', '--prefix', '.', '--no-audit', '--no-fund', '--loglevel=error', `node@${PINNED_NODE}`];
    const npm = spawnSync('npm', args, { cwd: staging, encoding: 'utf8', shell: WINDOWS });
    if (npm.error) throw npm.error;
    if (!existsSync(join(staging, program))) throw new Error(npm.stderr.split('\n')[0] || 'its script did not run');
    if (existsSync(join(folder, program))) return;
    rmSync(folder, { recursive: true, force: true });
    renameSync(staging, folder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function refuse(message: string, hint: string): void {
  console.error(`error: ${message}\n  ${hint}`);
  process.exitCode = 1;
}
