import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Environment } from '@writ/engine-api';

/** Links are followed, as far as each path exists. */
export function isWithin(folder: string, path: string): boolean {
  return join(real(path), sep).startsWith(join(real(folder), sep));
}

export const expandHome = (path: string, env: Environment) => path.replace(/^~(?=\/)/, () => env.HOME ?? '~');

function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(real(dirname(resolve(path))), basename(path));
}
