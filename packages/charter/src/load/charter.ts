import { basename, join } from 'node:path';
import { type CharterText, EMPTY_CHARTER, parseCharter } from '@writ/doctrine';
import type { Environment } from '@writ/engine-api';
import { type ErrorData, invalid } from '@writ/kernel';
import type { Charter, Pack } from '../model.ts';
import { mergePolicies } from '../policy/merge.ts';
import { combineGroups } from '../policy/people.ts';
import { readFloors, underFloors } from './floors.ts';
import { folderOnDisk, type ItemFolder } from './item-folder.ts';
import { adoptItems, type Layer } from './items.ts';
import { pinPath, policiesOf, readBuiltIn, readPack } from './layers.ts';
import { findPacks, PACK_FILES, PROJECT } from './packs.ts';
import type { PinnedPacks } from './pinned.ts';
import { findProject } from './project.ts';
import { checkSchedules } from './schedules.ts';

interface CharterOptions {
  readonly cwd: string;
  readonly builtIn?: Pack;
  /** Says where the floors are. Default: the process's. */
  readonly env?: Environment;
  /** Without it, a pack that is pinned from git is a problem. */
  readonly pinned?: PinnedPacks;
}

/**
 * Finds the project that `cwd` is in, and reads all that it adopts: from `builtIn`, then its packs, then itself, then
 * the floors. It starts no program itself and reads no secret. Throws `invalid`, with every problem in `failures`.
 */
export async function loadCharter({ cwd, builtIn, env = process.env, pinned }: CharterOptions): Promise<Charter> {
  const floors = await readFloors(env, pinned);
  const { project, file } = findProject(cwd);
  const own = folderOnDisk(PROJECT, project);
  const problems: ErrorData[] = [];
  const {
    packs: listed,
    activate,
    gates,
    policy,
    ...settings
  } = file ? readCharter(own, file, problems) : EMPTY_CHARTER;

  const packs = await findPacks(project, listed, problems, pinned);
  const first = readBuiltIn(builtIn ?? { files: {} }, problems);
  const layers: Layer[] = [
    first,
    ...packs.map(({ name, root }) => readPack(folderOnDisk(name, root), problems)),
    { dir: own, ...(file && { stated: { gates, policy, file } }) },
  ];
  // With a pack unread, `activate` would be blamed for naming what that pack offers.
  const items = adoptItems(layers, problems.length > 0 ? {} : activate, problems);
  const adopted = underFloors({ ...settings, ...items }, floors, first, problems);
  problems.push(...(await checkSchedules(adopted.triggers)));
  if (problems.length > 0) throw invalid(problems);

  const { read = ['.'], write = ['.'] } = policy.paths ?? {};
  const groups = combineGroups([...floors.map(({ text }) => text.groups), settings.groups]);
  const floorPacks = floors.flatMap((floor) => floor.packs);
  const fixed = [...packs.filter((pack) => pack.pinned), ...floorPacks].map(({ root }) => root);
  return {
    project,
    file,
    ...settings,
    ...items,
    ...adopted,
    ...(fixed.length > 0 && { fixedPacks: fixed }),
    policy: {
      ...mergePolicies(policiesOf(layers)),
      ...(settings.edition && { edition: settings.edition }),
      ...(Object.keys(groups).length > 0 && { groups }),
      ...(floors.length > 0 && { floors: floors.map((floor) => floor.policy) }),
      paths: { read: read.map(pinPath), write: write.map(pinPath) },
      packFiles: [...packs, ...floorPacks].flatMap(({ root }) => PACK_FILES.map((name) => join(root, name))),
    },
  };
}

function readCharter(dir: ItemFolder, file: string, problems: ErrorData[]): CharterText {
  const parsed = parseCharter(dir.read(basename(file)), file);
  if (!parsed.value) throw invalid(parsed.problems);
  problems.push(...parsed.problems);
  return parsed.value;
}
