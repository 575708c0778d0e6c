import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { realPath } from '@writ/kernel/internal';
import { statOf } from './paths.ts';

/** Replaces a file in one step. A link to it stays a link, and its mode stays as it is. */
export function writeWhole(path: string, text: string | Buffer): void {
  const file = realPath(path);
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, text, { mode: statOf(file)?.mode ?? 0o600 });
  renameSync(draft, file);
}
