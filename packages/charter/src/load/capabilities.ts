import { WritError } from '@writ/kernel';
import type { Charter, LocatedCapability } from '../model.ts';
import { folderOnDisk, type ItemFolder } from './item-folder.ts';

const CAPABILITY = /^capabilities\/(.+)\.(?:md|ya?ml)$/;
const NOT_A_CAPABILITY = /(?:^|\/)readme$|\.test$/i;

/** The capability with this name, if there is one. Throws `invalid` where two files claim the name. */
export function findCapability(
  { capabilities }: Pick<Charter, 'capabilities'>,
  name: string,
): LocatedCapability | undefined {
  const found = Object.hasOwn(capabilities, name) ? capabilities[name] : undefined;
  if (!found?.rivals) return found;
  const files = [found.file, ...found.rivals].join(' and ');
  throw new WritError('invalid', `the name ${name} is claimed by ${files}`, { hint: 'Rename one, or give its path.' });
}

/** The capabilities of a folder that is no part of the charter. */
export function capabilitiesIn(folder: string, origin: string): Charter['capabilities'] {
  return Object.fromEntries(locateCapabilities(folderOnDisk(origin, folder)));
}

export function locateCapabilities(dir: ItemFolder): [string, LocatedCapability][] {
  const found = new Map<string, LocatedCapability>();
  for (const path of dir.list('capabilities', Number.POSITIVE_INFINITY)) {
    const name = CAPABILITY.exec(path)?.[1];
    if (name === undefined || NOT_A_CAPABILITY.test(name)) continue;
    const [first, place] = [found.get(name), dir.locate(path)];
    const rivals = [...(first?.rivals ?? []), place.file];
    found.set(name, first ? { ...first, rivals } : { origin: dir.origin, ...place });
  }
  return [...found];
}
