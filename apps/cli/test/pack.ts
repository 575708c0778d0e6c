import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { npmEnv } from './npm.ts';

/** Packs every package once for all the install tests, which get the folder from `inject('tarballs')`. */
export default function setup({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'writ-test-')));
  const root = join(import.meta.dirname, '../../..');
  execFileSync(process.execPath, ['scripts/pack.ts', folder], { cwd: root, env: npmEnv });
  provide('tarballs', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
