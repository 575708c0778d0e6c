import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

export const WRITTEN = join(import.meta.dirname, '../written');
export const FIXTURES = join(import.meta.dirname, '../fixtures');
export const releases = () => readdirSync(FIXTURES);

export type Site = ReturnType<typeof openSite>;

/**
 * An empty folder for a project, its remote and Writ's home. A journal pins their paths under its hashes, so the folder is
 * the same on every machine, and its users take turns.
 */
export function openSite(store: 'sqlite' | 'postgres', bundle: string, variables: Record<string, string> = {}) {
  const root = `/tmp/writ-compat-${store}`;
  // The system frees this lock if the process dies.
  const lock = new DatabaseSync(`${root}.lock`, { timeout: 240_000 });
  lock.exec('BEGIN EXCLUSIVE');
  const clear = () => rmSync(root, { recursive: true, force: true, maxRetries: 10 });
  clear();
  const project = join(root, 'project');
  mkdirSync(project, { recursive: true });
  writeFileSync(join(root, '.gitconfig'), '[user]\nname = Test\nemail = test@example.com\n');
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: root,
    WRIT_HOME: join(root, 'home'),
    GIT_CONFIG_NOSYSTEM: '1',
    ...variables,
  };
  const options = { cwd: project, env, encoding: 'utf8', timeout: 120_000 } as const;
  return {
    root,
    project,
    env,
    run: (program: string, ...args: string[]) => execFileSync(program, args, { ...options, stdio: 'pipe' }).trim(),
    /** The command's envelope. */
    writ: (...args: string[]) => JSON.parse(spawnSync(process.execPath, [bundle, '--json', ...args], options).stdout),
    close() {
      clear();
      lock.close();
    },
  };
}
