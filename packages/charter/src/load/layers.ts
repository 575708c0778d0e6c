import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { EMPTY_CHARTER, parsePack } from '@writ/doctrine';
import type { ErrorData } from '@writ/kernel';
import type { Pack } from '../model.ts';
import type { PolicySource } from '../policy/merge.ts';
import { folderInMemory, type ItemFolder } from './item-folder.ts';
import type { Layer } from './items.ts';
import { BUILT_IN, PACK_FILES } from './packs.ts';
import { expandHome } from './project.ts';

export function readBuiltIn(pack: Pack, problems: ErrorData[]): Layer {
  const dir = folderInMemory(BUILT_IN, pack);
  if (!pack.gates) return readPack(dir, problems);
  return { dir, stated: { gates: pack.gates, policy: EMPTY_CHARTER.policy, file: dir.locate('pack.yaml').file } };
}

export function readPack(dir: ItemFolder, problems: ErrorData[]): Layer {
  const [path, rival] = PACK_FILES.filter(dir.has);
  if (path === undefined) return { dir };
  if (rival) {
    problems.push({
      code: 'invalid',
      message: `the pack ${dir.origin} has both ${path} and ${rival}`,
      hint: 'Keep one.',
    });
  }
  const { file } = dir.locate(path);
  const parsed = parsePack(dir.read(path), file);
  problems.push(...parsed.problems);
  return { dir, ...(parsed.value && { stated: { ...parsed.value, file } }) };
}

/** Paths are judged with their links resolved, so an absolute entry must be too: /tmp is a link on macOS. */
export function pinPath(entry: string): string {
  const path = expandHome(entry);
  if (!isAbsolute(path) || dirname(path) === path) return path;
  return existsSync(path) ? realpathSync.native(path) : join(pinPath(dirname(path)), basename(path));
}

export function policiesOf(layers: readonly Layer[]): PolicySource[] {
  return layers.flatMap(({ dir, stated }) => (stated ? [{ origin: dir.origin, policy: stated.policy }] : []));
}
