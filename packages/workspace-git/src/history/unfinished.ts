import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WritError } from '@writ/kernel';
import { lines } from '../git/run.ts';
import { inTree, type Site } from '../trees/layout.ts';

const MOST_NAMED = 20;

/** What git leaves in a worktree's git directory while it waits for a person, and the command that it belongs to. */
const MARKERS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function unfinishedCommand({ admin }: Site): string | undefined {
  return Object.entries(MARKERS).find(([marker]) => existsSync(join(admin, marker)))?.[1];
}

/** The error for a tree that is in the middle of a merge, whose files may hold conflict markers. */
export async function unfinishedError(site: Site): Promise<WritError> {
  const command = unfinishedCommand(site);
  const differing = async (...filter: string[]) => {
    const args = ['diff-index', '--cached', '--name-only', ...filter, 'HEAD'];
    return lines((await inTree(site, args)).stdout);
  };
  const conflicts = await differing('--diff-filter=U');
  const files = conflicts.length > 0 ? conflicts : await differing();
  const where = files.length > 0 ? ` in ${nameFiles(files)}` : '';
  const finish = command ? `, and run "git ${command} --continue" or "git ${command} --abort"` : '';
  return new WritError('conflict', `${describeSite(site)} has an unfinished ${command ?? 'merge'}${where}`, {
    hint: `Nothing was committed. At ${site.root}, settle the files, "git add" them${finish}. Then resume the run.`,
    output: { conflicts: files },
  });
}

export function nameFiles(files: readonly string[]): string {
  const more = files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : '';
  return files.slice(0, MOST_NAMED).join(', ') + more;
}

export const describeSite = ({ tree }: Site): string => ('lane' in tree ? `lane "${tree.lane}"` : tree.kind);
