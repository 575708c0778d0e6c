import { posix } from 'node:path';
import type { FileChange } from '@writ/engine-api';
import type { Repository } from '../repository/open.ts';

const STATUSES: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted' };
const DIFF = ['diff-tree', '-r', '--no-renames', '--ignore-submodules=none'];

export async function changes(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  const { stdout } = await repository.call([...DIFF, '-z', '--name-status', '--end-of-options', from, to]);
  return Array.from(stdout.matchAll(/(\w)\0([^\0]+)\0/g), ([, letter = '', path]) => ({
    path: posix.relative(`/${repository.prefix}`, `/${path}`),
    status: STATUSES[letter] ?? 'modified',
  }));
}

export async function diff(repository: Repository, from: string, to: string): Promise<string> {
  // The content of a plain folder is not kept.
  if (repository.checkout?.plain) return '';
  const args = [...DIFF, '--patch', '--no-ext-diff', '--no-textconv', '--end-of-options', from, to];
  return (await repository.call(args, { mayCut: true, config: { 'core.quotePath': 'false' } })).stdout;
}
