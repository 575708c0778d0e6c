import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const tools =
  process.env.WRIT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'writ-tools');

/** Installs exact versions from npm, apart from the workspace. A script placed in the returned folder can import them. */
export function npmPeer(...packages: string[]): string {
  // An addon must be compiled for the Node that runs it, which may not be the one that npm is set up for.
  const node = `node-${process.platform}-${process.arch}`;
  const headers = join(fromNpm([`${node}@${process.versions.node}`]), 'node_modules', node);
  return fromNpm(packages, `--nodedir=${headers}`);
}

function fromNpm(packages: readonly string[], ...flags: string[]): string {
  return installOnce(packages, (folder) => ['npm', 'install', '--prefix', folder, '--no-audit', ...flags, ...packages]);
}

/** Installs exact versions from conda-forge, and returns the folder of their programs. */
export function condaPeer(...packages: string[]): string {
  const create = (folder: string) => [
    'micromamba',
    'create',
    '-y',
    '-p',
    join(folder, 'env'),
    '-c',
    'conda-forge',
    ...packages,
  ];
  return join(installOnce(packages, create), 'env', 'bin');
}

function installOnce(packages: readonly string[], command: (folder: string) => string[]): string {
  const folder = join(tools, 'peers', packages.join('+').replace(/[^\w.+-]/g, '_'));
  const marker = join(folder, '.installed');
  if (!existsSync(marker)) {
    mkdirSync(folder, { recursive: true });
    const [program = '', ...args] = command(folder);
    execFileSync(program, args, { cwd: folder, stdio: ['ignore', 2, 2] });
    writeFileSync(marker, '');
  }
  return folder;
}
