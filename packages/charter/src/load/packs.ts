import { realpathSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import type { PackEntry } from '@writ/doctrine';
import { type ErrorData, toErrorData } from '@writ/kernel';
import { isFolder } from './item-folder.ts';
import { openPinned, type PinnedPacks } from './pinned.ts';
import { expandHome, upwardFrom } from './project.ts';

export const BUILT_IN = 'built-in';
export const PROJECT = 'project';
export const FLOOR = 'floor';
export const PACK_FILES = ['writ.yaml', 'pack.yaml'];

export type FoundPack = { readonly name: string; readonly root: string; readonly pinned?: true };

/** A folder is called by its last name, unless that is taken; a package by its own. */
export async function findPacks(
  project: string,
  listed: readonly PackEntry[],
  problems: ErrorData[],
  pinned: PinnedPacks | undefined,
): Promise<FoundPack[]> {
  const packs: FoundPack[] = [];
  const nameOf = (root: string, ...names: string[]) => {
    const taken = [BUILT_IN, PROJECT, FLOOR, ...packs.map((pack) => pack.name)];
    return names.find((name) => !taken.includes(name)) ?? root;
  };
  for (const { name: written, position, pin } of listed) {
    if (pin) {
      await openPinned(pin, project, pinned).then(
        ({ name, root }) => packs.push({ name: nameOf(root, name), root, pinned: true }),
        (error) => problems.push({ ...toErrorData(error), code: 'invalid', position }),
      );
      continue;
    }
    const report = (message: string, hint: string) => problems.push({ code: 'invalid', message, hint, position });
    const isPath = /^[.~]/.test(written) || isAbsolute(written);
    const candidates = isPath
      ? [resolve(project, expandHome(written))]
      : upwardFrom(project).map((folder) => join(folder, 'node_modules', written));
    const folder = candidates.find(isFolder);
    const root = folder && realpathSync.native(folder);
    if (!root && isPath) {
      report(`the pack ${written} is not a folder`, `It was looked for at ${candidates[0]}.`);
    } else if (!root) {
      const hint = isFolder(join(project, written))
        ? `For the folder, write ./${written}.`
        : 'Install it in this project.';
      report(`the pack ${written} is not an installed package`, hint);
    } else if (root === project || packs.some((pack) => pack.root === root)) {
      report(
        `the pack ${written} is ${root === project ? 'the project itself' : 'listed twice'}`,
        'Remove this entry.',
      );
    } else {
      packs.push({ name: nameOf(root, isPath ? basename(folder) : written, written), root });
    }
  }
  return packs;
}
