import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import { bytesIfThere, readIfThere, stateOf, statOf } from '../disk/paths.ts';
import { writeWhole } from '../disk/write.ts';

/** A file's new text. Undefined removes the file. */
export type Edit = { readonly file: string; readonly text: string | undefined };

/** A file's bytes before the guard came, in base64, and how the guard left it. `made` are the folders that it needed. */
type Receipt = { readonly before?: string | undefined; readonly after: string; readonly made: readonly string[] };

const receiptFile = (env: Environment, file: string) => stateOf(env, 'installed', sha256(file));
const receiptOf = (env: Environment, file: string): Receipt | undefined =>
  JSON.parse(readIfThere(receiptFile(env, file)) ?? 'null') ?? undefined;

/** Writes a file. With `remembers`, `revert` can later put it back byte for byte. */
export function apply(env: Environment, { file, text = '' }: Edit, remembers: boolean): void {
  const now = readIfThere(file);
  if (now === text) return;
  const earlier = receiptOf(env, file);
  const isOurs = earlier && now !== undefined && earlier.after === sha256(now);
  if (remembers && (isOurs || !earlier || now === undefined)) {
    const receipt = isOurs
      ? earlier
      : { before: bytesIfThere(file)?.toString('base64'), made: missingFolders(dirname(file)) };
    writeWhole(receiptFile(env, file), JSON.stringify({ ...receipt, after: sha256(text) }));
  }
  writeWhole(file, text);
}

/** Puts a file back as it was, or, if somebody has changed it since, makes this edit. */
export function revert(env: Environment, { file, text: edited }: Edit): void {
  const now = readIfThere(file);
  const receipt = receiptOf(env, file);
  const before = receipt?.before === undefined ? undefined : Buffer.from(receipt.before, 'base64');
  const text = now !== undefined && receipt?.after === sha256(now) ? before : edited;
  if (text === undefined) rmSync(file, { force: true });
  else if (text !== now) writeWhole(file, text);
  for (const folder of receipt?.made ?? []) if (statOf(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  rmSync(receiptFile(env, file), { force: true });
}

function missingFolders(folder: string): string[] {
  return statOf(folder) ? [] : [folder, ...missingFolders(dirname(folder))];
}
