import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const BUNDLE = resolve(process.env.WRIT_BUNDLE ?? join(import.meta.dirname, '../../apps/cli/dist/main.js'));

/** A temporary project with a home of its own, for `using`. Its commands return their output, and throw if they fail. */
export function project(files: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), 'writ-bench-'));
  const dir = join(home, 'project');
  const env = { PATH: process.env.PATH, HOME: home, WRIT_HOME: join(home, 'writ') };
  mkdirSync(dir);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
  return {
    dir,
    env,
    node,
    writ: (...args: string[]) => node(BUNDLE, ...args),
    start: (...args: string[]) =>
      spawn(process.execPath, [BUNDLE, ...args], { cwd: dir, env, stdio: ['ignore', 'pipe', 'ignore'] }),
    [Symbol.dispose]: () => rmSync(home, { recursive: true, force: true }),
  };
}
