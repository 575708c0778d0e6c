import { WritError } from '@writ/kernel';
import { lines } from '../git/run.ts';
import { inTree, type Site } from '../trees/layout.ts';

/** Stored as it is, a file that should be encrypted or kept in LFS would reach the history in the wrong form. */
export async function refuseFiltered(site: Site, from: string, to: string): Promise<void> {
  const { requiredFilters } = await site.repository.overrides();
  if (requiredFilters.length === 0) return;
  const changed = await inTree(site, ['diff-tree', '-r', '--name-only', '--diff-filter=d', from, to]);
  const { stdout } = await inTree(site, ['check-attr', '--stdin', 'filter'], { stdin: changed.stdout });
  for (const line of lines(stdout)) {
    const [, path, filter = ''] = /^(.*): filter: (.*)$/.exec(line) ?? [];
    if (!requiredFilters.includes(filter)) continue;
    throw new WritError('unprocessable', `${path} needs the git filter "${filter}", and writ runs no filter`, {
      hint: 'Add and commit that file in the step that changes it.',
    });
  }
}
