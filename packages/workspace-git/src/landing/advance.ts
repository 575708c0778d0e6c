import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Merge, Watch } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { makeFolder, removeFolder, replaceFile, unlessMissing } from '../disk.ts';
import { causeOf, lines } from '../git/run.ts';
import { resolve, setRef } from '../repository/refs.ts';
import { isDeferred } from '../trees/deferred.ts';
import { withIndex } from '../trees/index-file.ts';
import { inTree, type Site } from '../trees/layout.ts';
import { PREPARED_FILE } from '../trees/prepare.ts';
import { fillSubmodules, submodulesOf } from '../trees/submodules.ts';

/** In primary's git directory while its files may lag behind its branch. It holds the two commits. */
const MOVING_FILE = 'writ-moving';

/** The branch moves first, in one step. The files follow, and `finishAdvance` completes that after a crash. */
export async function advance(primary: Site, { onto, commit }: Merge, watch?: Watch): Promise<boolean> {
  if (isDeferred(primary)) return advanceBranch(primary, onto, commit);
  await finishAdvance(primary, watch);
  const known = await inTree(primary, ['rev-parse', primary.ref, '--symbolic-full-name', 'HEAD']);
  const [tip, head] = lines(known.stdout);
  if (tip === commit) return true;
  if (tip !== onto) return false;
  if (head !== primary.ref) {
    throw new WritError('conflict', `a step has switched primary away from its branch ${primary.branch}`, {
      hint: `Switch back to ${primary.branch} before landing.`,
    });
  }
  await refuseOverwriting(primary, onto, commit);
  await rm(join(primary.admin, PREPARED_FILE), { force: true });
  await replaceFile(join(primary.admin, MOVING_FILE), `${onto} ${commit}`);
  await setRef(primary.repository, primary.ref, commit, onto);
  await finishAdvance(primary, watch);
  return true;
}

async function advanceBranch({ repository, ref }: Site, onto: string, commit: string): Promise<boolean> {
  const tip = await resolve(repository, ref);
  if (tip === onto) await setRef(repository, ref, commit, onto);
  return tip === onto || tip === commit;
}

export async function finishAdvance(primary: Site, watch?: Watch): Promise<void> {
  const marker = join(primary.admin, MOVING_FILE);
  const [from, to] = (await readFile(marker, 'utf8').catch(unlessMissing))?.split(' ') ?? [];
  if (!from || !to) return;
  if (existsSync(primary.root) && (await resolve(primary.repository, primary.ref)) === to) {
    // Never cut short by a cancellation: the branch has moved.
    const observed = { onSpawn: watch?.onSpawn };
    await inTree(primary, ['read-tree', '--reset', '-u', from, to], { watch: observed });
    await emptyMovedSubmodules(primary, from);
    await fillSubmodules(primary, observed);
  }
  await rm(marker);
}

/** Uncommitted changes in primary stay as they are, unless the merge touches the same files. */
function refuseOverwriting(primary: Site, from: string, to: string): Promise<void> {
  return withIndex(primary, async (index) => {
    const options = { env: { GIT_INDEX_FILE: index }, accept: [1, 128] };
    await inTree(primary, ['update-index', '-q', '--ignore-submodules', '--refresh'], options);
    const trial = await inTree(primary, ['read-tree', '--dry-run', '-m', '-u', from, to], options);
    if (trial.exitCode === 0) return;
    const what = /'(.*)'/.exec(trial.stderr)?.[1] ?? causeOf(trial);
    throw new WritError('conflict', `landing would overwrite what is uncommitted in primary: ${what}`, {
      hint: 'Nothing was changed. Commit that change in a step before the land.',
    });
  });
}

/** Left at its old commit, a submodule would undo the landed change in primary's next commit. */
async function emptyMovedSubmodules(primary: Site, from: string): Promise<void> {
  for (const { path, commit } of await submodulesOf(primary)) {
    if ((await resolve(primary.repository, `${from}:${path}`)) === commit) continue;
    await makeFolder(primary.root, path);
    await removeFolder(join(primary.root, path));
    await makeFolder(primary.root, path);
  }
}
