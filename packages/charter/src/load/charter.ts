import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { type CharterText, EMPTY_CHARTER, parseCharter, parsePack } from '@writ/doctrine';
import { type ErrorData, invalid } from '@writ/kernel';
import type { Charter, Pack } from '../model.ts';
import { mergePolicies } from '../policy/merge.ts';
import { adoptItems, type Layer } from './items.ts';
import { BUILT_IN, findPacks, PACK_FILES, PROJECT } from './packs.ts';
import { expandHome, findProject } from './project.ts';
import { checkSchedules } from './schedules.ts';
import { type Shelf, shelfInMemory, shelfOnDisk } from './shelf.ts';

/**
 * Finds the project that `cwd` is in, and reads all that it adopts: from `builtIn`, then its packs, then itself.
 * It starts no program and reads no secret. Throws `invalid`, with every problem in `failures`.
 */
export async function loadCharter({
  cwd,
  builtIn,
}: {
  readonly cwd: string;
  readonly builtIn?: Pack;
}): Promise<Charter> {
  const { project, file } = findProject(cwd);
  const own = shelfOnDisk(PROJECT, project);
  const problems: ErrorData[] = [];
  const {
    packs: listed,
    activate,
    gates,
    policy,
    ...settings
  } = file ? readCharter(own, file, problems) : EMPTY_CHARTER;

  const packs = findPacks(project, listed, problems);
  const layers: Layer[] = [
    readBuiltIn(builtIn ?? { files: {} }, problems),
    ...packs.map(({ name, root }) => readPack(shelfOnDisk(name, root), problems)),
    { shelf: own, ...(file && { stated: { gates, policy, file } }) },
  ];
  // With a pack unread, `activate` would be blamed for naming what that pack offers.
  const items = adoptItems(layers, problems.length > 0 ? {} : activate, problems);
  problems.push(...(await checkSchedules(settings.triggers)));
  if (problems.length > 0) throw invalid(problems);

  const sources = layers.flatMap(({ shelf, stated }) =>
    stated ? [{ origin: shelf.origin, policy: stated.policy }] : [],
  );
  const { read = ['.'], write = ['.'] } = policy.paths ?? {};
  return {
    project,
    file,
    ...settings,
    ...items,
    policy: {
      ...mergePolicies(sources),
      paths: { read: read.map(pinPath), write: write.map(pinPath) },
      packFiles: packs.flatMap(({ root }) => PACK_FILES.map((name) => join(root, name))),
    },
  };
}

function readCharter(shelf: Shelf, file: string, problems: ErrorData[]): CharterText {
  const parsed = parseCharter(shelf.read(basename(file)), file);
  if (!parsed.value) throw invalid(parsed.problems);
  problems.push(...parsed.problems);
  return parsed.value;
}

function readBuiltIn(pack: Pack, problems: ErrorData[]): Layer {
  const shelf = shelfInMemory(BUILT_IN, pack);
  if (!pack.gates) return readPack(shelf, problems);
  return { shelf, stated: { gates: pack.gates, policy: EMPTY_CHARTER.policy, file: shelf.locate('pack.yaml').file } };
}

function readPack(shelf: Shelf, problems: ErrorData[]): Layer {
  const [path, rival] = PACK_FILES.filter(shelf.has);
  if (path === undefined) return { shelf };
  if (rival) {
    problems.push({
      code: 'invalid',
      message: `the pack ${shelf.origin} has both ${path} and ${rival}`,
      hint: 'Keep one.',
    });
  }
  const { file } = shelf.locate(path);
  const parsed = parsePack(shelf.read(path), file);
  problems.push(...parsed.problems);
  return { shelf, ...(parsed.value && { stated: { ...parsed.value, file } }) };
}

/** Paths are judged with their links resolved, so an absolute entry must be too: /tmp is a link on macOS. */
function pinPath(entry: string): string {
  const path = expandHome(entry);
  if (!isAbsolute(path) || dirname(path) === path) return path;
  return existsSync(path) ? realpathSync.native(path) : join(pinPath(dirname(path)), basename(path));
}
