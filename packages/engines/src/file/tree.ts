import { constants, copyFile, cp, mkdir, readdir, readlink, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { EngineContext } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import { isWithin } from '@writ/kernel/internal';
import { throwIfInterrupted } from '../interruption.ts';
import {
  type Access,
  allow,
  entryOf,
  mustBeFileOrAbsent,
  mustExist,
  mustNameFile,
  type Place,
  placeOf,
} from './place.ts';
import { ownPath, realPath } from './real-path.ts';
import { replaceAll, syncFolder } from './replace.ts';
import { checkWritable } from './write.ts';

type Transfer = { readonly from: string; readonly to: string };

/** `to` is the copy's own path. Folders merge, files are replaced, and links within a folder stay links. */
export async function copy(context: EngineContext, { from, to }: Transfer): Promise<null> {
  const [source, target] = [placeOf(context, from, 'read'), placeOf(context, to, 'write')];
  checkApart(source, target);
  if (source.stats?.isFile()) mustNameFile(target);
  const pairs = (await walk(context, source, 'read')).map((entry) => {
    const rest = relative(source.real, entry.real);
    const locate = entry.stats?.isSymbolicLink() ? ownPath : realPath;
    return { entry, place: allow(context, join(to, rest), locate(join(target.real, rest)), 'write') };
  });
  const folders = pairs.filter(({ entry }) => entry.stats?.isDirectory());
  const links = pairs.filter(({ entry }) => entry.stats?.isSymbolicLink());
  const files = pairs.filter(({ entry }) => !entry.stats?.isDirectory() && !entry.stats?.isSymbolicLink());

  for (const { place } of links) if (!place.stats?.isSymbolicLink()) mustBeFileOrAbsent(place);
  for (const { entry, place } of files) {
    mustBeFileOrAbsent(entry);
    await checkWritable(place);
  }
  for (const { place } of folders) await mkdir(place.real, { recursive: true });
  await replaceAll(
    files.map(({ entry, place }) => ({ place, fill: (draft) => copyFile(entry.real, draft, constants.COPYFILE_EXCL) })),
  );
  for (const { entry, place } of links) {
    await rm(place.real, { force: true });
    await symlink(await readlink(entry.real), place.real);
  }
  return null;
}

export async function move(context: EngineContext, { from, to }: Transfer): Promise<null> {
  const [source, target] = [entryOf(context, from, 'write'), entryOf(context, to, 'write')];
  checkApart(source, target);
  if (source.stats?.isFile()) mustNameFile(target);
  for (const entry of await walk(context, source, 'write')) {
    context.checkPath(entry.real, 'read');
    context.checkPath(join(target.real, relative(source.real, entry.real)), 'write');
  }
  await mkdir(dirname(target.real), { recursive: true });
  try {
    await rename(source.real, target.real);
  } catch (error) {
    if (!hasCode(error, 'EXDEV')) throw error;
    await copyAcrossDevices(context, source, target);
    await rm(source.real, { recursive: true });
  }
  await syncFolder(dirname(target.real));
  await syncFolder(dirname(source.real));
  return null;
}

export async function remove(context: EngineContext, request: { path: string; recursive?: boolean }): Promise<null> {
  const place = entryOf(context, request.path, 'write');
  if (!request.recursive && mustExist(place).isDirectory() && (await readdir(place.real)).length > 0) {
    throw new WritError('conflict', `the folder ${place.name} is not empty`, {
      hint: 'To delete all that it holds, add recursive=true.',
    });
  }
  await walk(context, place, 'write');
  await rm(place.real, { recursive: true });
  await syncFolder(dirname(place.real));
  return null;
}

/** A place and all below it, each allowed by policy. It enters no link. */
async function walk(context: EngineContext, root: Place, access: Access): Promise<Place[]> {
  mustExist(root);
  const places = [root];
  for (const { name, real, stats } of places) {
    if (!stats?.isDirectory()) continue;
    throwIfInterrupted(context);
    for (const child of await readdir(real)) places.push(allow(context, join(name, child), join(real, child), access));
  }
  return places;
}

async function copyAcrossDevices(context: EngineContext, source: Place, target: Place): Promise<void> {
  if (source.stats?.isSymbolicLink()) await cp(source.real, target.real, { verbatimSymlinks: true });
  else await copy(context, { from: source.name, to: target.name });
}

function checkApart(source: Place, target: Place): void {
  if (!isWithin(target.real, source.real)) return;
  throw new WritError('invalid', `${target.name} is ${source.name} itself, or lies within it`);
}
