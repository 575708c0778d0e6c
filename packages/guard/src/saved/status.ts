import type { Git } from '../disk/git.ts';
import { isNothing, type SavedFile } from './work.ts';

export type Changed = Omit<SavedFile, 'exists'> & { readonly tracked: boolean };

export interface Status {
  readonly head: string | undefined;
  readonly branch: string | undefined;
  readonly changed: readonly Changed[];
}

const STATUS = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--no-renames',
  '--untracked-files=all',
];
/** How many fields come before the path, for a changed, an unmerged and an untracked file. */
const FIELDS: Readonly<Record<string, number>> = { 1: 8, u: 10, '?': 1 };

export async function readStatus(git: Git, root: string, paths: readonly string[] = []): Promise<Status> {
  const rows = (await git(root, [...STATUS, '--', ...paths.map((path) => `:(literal)${path}`)])).split('\0');
  const header = (name: string) => {
    const value = rows.find((row) => row.startsWith(`# branch.${name} `))?.split(' ')[2];
    return value === '(initial)' || value === '(detached)' ? undefined : value;
  };
  const changed = rows.flatMap((row): Changed[] => {
    const fields = row.split(' ');
    const [kind = '', state = '', , , mode = '', , committed = '', blob = ''] = fields;
    if (!FIELDS[kind]) return [];
    const path = fields.slice(FIELDS[kind]).join(' ').replace(/\/$/, '');
    if (kind !== '1') return [{ path, tracked: kind === 'u' }];
    const staged = state.startsWith('.') ? undefined : { mode, blob };
    return [{ path, tracked: true, committed: isNothing(committed) ? undefined : committed, staged }];
  });
  return { head: header('oid'), branch: header('head'), changed };
}
