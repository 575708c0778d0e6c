import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Watch } from '@writ/engine-api';
import type { Repository } from './repository/open.ts';
import { startingCommit } from './repository/start.ts';

/** The checkout is a repository of its own that borrows the clone's objects, so removing its folder leaves nothing. */
export async function visit<T>(
  clone: Repository,
  watch: Watch,
  use: (checkout: { readonly commit: string; readonly dir: string }) => Promise<T>,
): Promise<T> {
  const dir = await realpath(await mkdtemp(join(tmpdir(), 'writ-commit-')));
  try {
    const commit = await startingCommit(clone, watch);
    const options = { cwd: dir, config: (await clone.overrides()).config, watch };
    await clone.git(['init', '--quiet', '--template='], options);
    await writeFile(join(dir, '.git/objects/info/alternates'), `${join(clone.common, 'objects')}\n`);
    await clone.git(['remote', 'add', '--', 'origin', clone.remote?.url ?? ''], options);
    await clone.git(['checkout', '--quiet', '--detach', commit], options);
    return await use({ commit, dir });
  } finally {
    await rm(dir, { recursive: true, force: true });
    await clone.call(['update-ref', '-d', `refs/writ/runs/${clone.run}/fetched`]);
  }
}
