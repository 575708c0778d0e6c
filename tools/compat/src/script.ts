import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WRITTEN } from './site.ts';

/** What the script in written/sdk prints, given a folder of packages that has `@writ/sdk` and `zod`. */
export function runScript(nodeModules: string): unknown {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'writ-test-')));
  try {
    cpSync(join(WRITTEN, 'sdk'), cwd, { recursive: true });
    symlinkSync(nodeModules, join(cwd, 'node_modules'));
    const env = { PATH: process.env.PATH, HOME: cwd, WRIT_HOME: join(cwd, 'home') };
    return JSON.parse(execFileSync(process.execPath, ['script.js'], { cwd, env, encoding: 'utf8' }));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Keys whose values differ from run to run, or are sentences for people. Only their types are promised. */
const FREE =
  /^(id|run|at|.*At|.*Ms|seq|events|head|digest|key|project|cwd|endpoint|label|message|hint|contractVersion)$/;

/** Each leaf of a JSON value, as `path = value`. */
export function leavesOf(value: unknown, path = ''): string[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, each]) => leavesOf(each, path ? `${path}.${key}` : key));
  const isFree = FREE.test(path.split('.').at(-1) ?? '') || /steps\.\d+\.reason$/.test(path);
  return [`${path} = ${isFree ? `any ${typeof value}` : JSON.stringify(value)}`];
}
