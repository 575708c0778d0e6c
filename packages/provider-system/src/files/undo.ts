import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { OperationContext, Reversal, Undo } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import { type FileCall, hashOf, resourceOf } from './access.ts';

/** One file's part in a write. Null stands for no file. */
export interface FileChange {
  readonly path: string;
  readonly before: Uint8Array | null;
  readonly after: Uint8Array | null;
}

/** The same as it is journaled: both hashes, and how to get the old content back. Text stays text, so secrets in it are found. */
type Kept = {
  readonly path: string;
  readonly from: string | null;
  readonly to: string | null;
  readonly text?: string;
  readonly base64?: string;
  /** The old content is this many bytes from the start of the new. */
  readonly prefix?: number;
  readonly mode?: number;
};
type Facts = { readonly files: readonly Kept[]; readonly newFolders: readonly string[] };

/** Of the files that one write moves, copies or deletes, and of the old content that it keeps. */
const MOST_BYTES = 8 * 2 ** 20;

const tooMuchToKeep = () => new WritError('too_large', `it is more than ${MOST_BYTES / 2 ** 20} MiB`);

/** The undo of a write that makes these changes. */
export function restoring<Params>(
  changesOf: (params: Params, context: OperationContext<'file'>) => Promise<readonly FileChange[]>,
): Undo<Params, unknown, 'file'> {
  return {
    summary: 'puts the files back',
    local: true,
    async before(params, context): Promise<Facts> {
      const files: Kept[] = [];
      for (const change of await changesOf(params, context)) files.push(await keep(context.call, change));
      const changed = files.filter(({ from, to }) => from !== to);
      if (changed.reduce((sum, { text, base64 }) => sum + (text ?? base64 ?? '').length, 0) > MOST_BYTES)
        throw tooMuchToKeep();
      return { files: changed, newFolders: await missingFolders(context.call, changed) };
    },
    async inspect({ before }, { call }) {
      const { files, newFolders } = before as Facts;
      const reversals: Reversal[] = [];
      for (const file of files) reversals.push(await inspectFile(call, file, newFolders));
      return reversals;
    },
  };
}

async function keep(call: FileCall, { path, before, after }: FileChange): Promise<Kept> {
  const hashes = { path: resourceOf(path), from: hashOf(before), to: hashOf(after) };
  if (!before) return hashes;
  const old = Buffer.from(before);
  if (after && old.equals(after.subarray(0, old.length))) return { ...hashes, prefix: old.length };
  const content = isUtf8(old) ? { text: old.toString() } : { base64: old.toString('base64') };
  return { ...hashes, ...content, mode: (await call({ kind: 'stat', path, mode: true }))?.mode };
}

/** The folders that the new files need. */
async function missingFolders(call: FileCall, files: readonly Kept[]): Promise<string[]> {
  const folders = new Set(files.flatMap(({ path, from }) => (from ? [] : foldersAbove(path))));
  const missing = [];
  for (const path of folders) if (!(await call({ kind: 'stat', path }))) missing.push(path);
  return missing;
}

/** Innermost first, and only those within the step's directory. */
function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return /^(\.$|\.\.(\/|$)|\/)/.test(folder) ? [] : [folder, ...foldersAbove(folder)];
}

async function inspectFile(call: FileCall, file: Kept, newFolders: readonly string[]): Promise<Reversal> {
  const { path, from, to, text, base64 = '', prefix, mode } = file;
  const subject = path;
  const isFolder = (await call({ kind: 'stat', path }))?.type === 'directory';
  const now = isFolder ? null : await call({ kind: 'read', path });
  if (isFolder || (hashOf(now) !== from && hashOf(now) !== to))
    return { subject, state: 'left', reason: `somebody has ${now || isFolder ? 'changed' : 'deleted'} it since` };
  if (hashOf(now) === from) return { subject, state: 'undone' };

  const action = { operation: from ? 'write' : 'delete', effect: 'write', resource: path } as const;
  if (!from) return { subject, state: 'ready', action, perform: () => removeNew(call, path, newFolders) };
  const kept = () => (text === undefined ? Buffer.from(base64, 'base64') : Buffer.from(text));
  const bytes = now && prefix !== undefined ? now.subarray(0, prefix) : kept();
  const perform = () => call({ kind: 'write', files: [{ path, bytes, mode, replaces: to }] });
  return { subject, state: 'ready', action, perform };
}

async function removeNew(call: FileCall, path: string, newFolders: readonly string[]): Promise<void> {
  await call({ kind: 'delete', path });
  try {
    for (const folder of foldersAbove(path))
      if (newFolders.includes(folder)) await call({ kind: 'delete', path: folder });
  } catch (error) {
    // The folder holds something else.
    if (!hasCode(error, 'conflict')) throw error;
  }
}

/** Each file at or below a path, with its content. */
export async function filesAt(call: FileCall, path: string): Promise<{ path: string; bytes: Uint8Array | null }[]> {
  const root = await call({ kind: 'stat', path });
  const entries = root?.type === 'directory' ? await call({ kind: 'list', path, recursive: true }) : root ? [root] : [];
  const unkept = entries.find(({ type, path }) => type === 'link' || posix.basename(path) === '.git');
  if (unkept) throw new WritError('invalid', `${unkept.path} is a link or a repository`);
  const files = entries.filter(({ type }) => type === 'file');
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw tooMuchToKeep();
  const found = [];
  for (const { path } of files) found.push({ path, bytes: await call({ kind: 'read', path }) });
  return found;
}
