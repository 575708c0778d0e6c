import { realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { PackPin } from '@writ/doctrine';
import { sha256, WritError } from '@writ/kernel';
import { isFolder } from './item-folder.ts';

/** Where the commits of pinned packs are kept, and how a missing one gets there. */
export interface PinnedPacks {
  /** The folder of Writ's own state. */
  readonly home: string;
  /** Puts the commit's files in `folder`, whole or not at all. A relative address starts from `from`. Default: nothing is fetched. */
  fetch?(pin: PackPin, where: { readonly folder: string; readonly from: string }): Promise<void>;
}

/** The folder that holds a commit's files once it is fetched. */
export function pinnedFolder(home: string, { git, commit }: PackPin): string {
  return join(home, 'packs', `${sha256(git).slice(0, 16)}-${commit}`);
}

/** A pinned pack's name and folder. It is called after that folder, or else after the repository. */
export async function openPinned(pin: PackPin, from: string, packs: PinnedPacks | undefined) {
  const name = basename(join(pin.git.replace(/\.git\/?$/, '').replace(/.*:/, ''), pin.path ?? ''));
  const folder = packs && pinnedFolder(packs.home, pin);
  if (folder && !isFolder(folder)) await packs.fetch?.(pin, { folder, from });
  if (!folder || !isFolder(folder)) {
    throw new WritError('invalid', `the pack ${name} has not been fetched`, { hint: 'Run: writ config validate' });
  }
  const written = join(folder, pin.path ?? '');
  const root = isFolder(written) && realpathSync.native(written);
  if (root && !relative(realpathSync.native(folder), root).startsWith('..')) return { name, root };
  throw new WritError('invalid', `commit ${pin.commit.slice(0, 12)} has no folder ${pin.path}`, {
    hint: 'Set "path" to the folder that holds the pack, or remove it.',
  });
}
