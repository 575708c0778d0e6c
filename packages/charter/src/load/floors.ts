import { lstatSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { FloorText } from '@writ/doctrine';
import { parseFloor } from '@writ/doctrine/internal';
import type { Environment } from '@writ/engine-api';
import { type ErrorData, invalid, toErrorData, WritError } from '@writ/kernel';
import type { Charter } from '../model.ts';
import { mergePolicies } from '../policy/merge.ts';
import type { Floor } from '../policy/model.ts';
import { floorPaths } from './floor-paths.ts';
import { folderInMemory, folderOnDisk } from './item-folder.ts';
import { adoptItems, type Layer } from './items.ts';
import { pinPath, policiesOf, readPack } from './layers.ts';
import { FLOOR, type FoundPack, findPacks } from './packs.ts';
import type { PinnedPacks } from './pinned.ts';
import { reading } from './reading.ts';

export interface ReadFloor {
  readonly text: FloorText;
  readonly policy: Floor;
  readonly packs: readonly FoundPack[];
  readonly layers: readonly Layer[];
}

type Adopted = Pick<Charter, 'capabilities' | 'gates' | 'personas' | 'skills' | 'triggers' | 'lanes'>;

/** Every floor that applies. One that cannot be read throws, since passing over it would drop its rules. */
export async function readFloors(env: Environment, pinned: PinnedPacks | undefined): Promise<ReadFloor[]> {
  const named = env.WRIT_POLICY && resolve(env.WRIT_POLICY);
  const floors: ReadFloor[] = [];
  for (const file of floorPaths(env)) {
    if (file === named || isThere(file)) floors.push(await readFloor(file, pinned));
  }
  return floors;
}

/** Adds what the floors offer and demand. It replaces a project's item of the same name, whatever `activate` says. */
export function underFloors(
  own: Adopted,
  floors: readonly ReadFloor[],
  builtIn: Layer,
  problems: ErrorData[],
): Adopted {
  if (floors.length === 0) return own;
  const offered = adoptItems(
    floors.toReversed().flatMap(({ layers }) => layers),
    {},
    problems,
  );
  const triggers = { ...own.triggers };
  for (const { text, policy } of floors) {
    for (const [name, trigger] of Object.entries(text.triggers)) {
      const { position } = (Object.hasOwn(triggers, name) && triggers[name]) || {};
      const message = `the floor ${policy.file} also has a trigger ${name}`;
      if (position) problems.push({ code: 'invalid', message, hint: 'Rename this one.', position });
      triggers[name] = { ...trigger, floor: policy.file };
    }
  }
  const triggered = Object.entries(adoptItems([builtIn], {}, problems).capabilities).filter(([name]) =>
    Object.values(triggers).some(({ floor, capability }) => floor && capability === name),
  );
  const demanded = floors.flatMap(({ text }) => text.lanes.gates ?? []);
  const ownGates = Object.entries(own.gates).map(
    ([name, gate]) => [name, demanded.includes(name) ? { ...gate, severity: 'blocking' as const } : gate] as const,
  );
  return {
    capabilities: { ...own.capabilities, ...Object.fromEntries(triggered), ...offered.capabilities },
    gates: { ...Object.fromEntries(ownGates), ...offered.gates },
    personas: { ...own.personas, ...offered.personas },
    skills: { ...own.skills, ...offered.skills },
    triggers,
    lanes: {
      ...own.lanes,
      ...(demanded.length > 0 && { gates: [...new Set([...demanded, ...(own.lanes.gates ?? [])])] }),
    },
  };
}

async function readFloor(file: string, pinned: PinnedPacks | undefined): Promise<ReadFloor> {
  const folder = dirname(file);
  const { value: text, problems: found } = parseFloor(contentOf(file), file);
  if (!text) throw invalid(found);
  const problems = [...found];
  const packs = await findPacks(folder, text.packs, problems, pinned);
  const layers = [
    ...packs.map(({ name, root }) => readPack(folderOnDisk(name, root), problems)),
    { dir: folderInMemory(FLOOR, { files: {} }), stated: { ...text, file } },
  ];
  if (problems.length > 0) throw invalid(problems);
  const { edition, groups, policy } = text;
  const paths = policy.paths && Object.entries(policy.paths).map(([access, list]) => [access, list.map(pinPath)]);
  const stated = {
    ...(edition && { edition }),
    ...(groups && { groups }),
    ...(paths && { paths: Object.fromEntries(paths) }),
  };
  return { text, packs, layers, policy: { file: pinPath(file), ...stated, ...mergePolicies(policiesOf(layers)) } };
}

function contentOf(file: string) {
  try {
    return folderOnDisk(FLOOR, dirname(file)).read(basename(file));
  } catch (error) {
    const hint = 'It is a floor, so nothing runs without it. Restore it or, if WRIT_POLICY names it, correct that.';
    throw WritError.from({ hint, ...toErrorData(error) });
  }
}

/** A link that leads nowhere is there, and so is a file in a folder that cannot be read. */
function isThere(file: string): boolean {
  return reading(file, () => {
    try {
      return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return false;
      throw error;
    }
  });
}
