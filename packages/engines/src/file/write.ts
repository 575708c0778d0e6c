import { access, constants, readFile, writeFile } from 'node:fs/promises';
import type { EngineContext, FileRequest } from '@writ/engine-api';
import { sha256, WritError } from '@writ/kernel';
import { mustBeFileOrAbsent, mustNameFile, type Place, placeOf } from './place.ts';
import { replaceAll } from './replace.ts';

type Files = (FileRequest & { kind: 'write' })['files'];

export async function write(context: EngineContext, files: Files): Promise<null> {
  const targets = files.map((file) => ({ ...file, place: placeOf(context, file.path, 'write') }));
  const seen = new Set<string>();
  for (const { place, replaces } of targets) {
    if (seen.has(place.real)) throw new WritError('invalid', `${place.name} is written twice in one batch`);
    seen.add(place.real);
    mustNameFile(place);
    await checkWritable(place);
    if (replaces !== undefined && replaces !== (place.stats ? sha256(await readFile(place.real)) : null)) {
      throw new WritError('conflict', `${place.name} changed while it was being edited`, { retryable: true });
    }
  }
  await replaceAll(
    targets.map(({ place, bytes, mode = 0o666 }) => ({
      place,
      // A new version is private until it has the old one's mode.
      fill: (draft) => writeFile(draft, bytes, { flag: 'wx', mode: place.stats ? 0o600 : mode }),
    })),
  );
  return null;
}

/** A rename would replace a read-only file without complaint. */
export async function checkWritable(place: Place): Promise<void> {
  mustBeFileOrAbsent(place);
  if (place.stats) await access(place.real, constants.W_OK);
}
