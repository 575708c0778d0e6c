import { type CharterText, type ItemKind, type PackText, parseGuidance } from '@writ/doctrine';
import { didYouMean, type ErrorData, WritError } from '@writ/kernel';
import type { BrokenItem, Charter } from '../model.ts';
import { locateCapabilities } from './capabilities.ts';
import type { ItemFolder } from './item-folder.ts';

/** A folder of items, with what its own file states, if it has one. */
export type Layer = { readonly dir: ItemFolder; readonly stated?: PackText & { readonly file: string } };

/** The active items of each kind. A later layer's item replaces an earlier one's, which is then never read. */
export function adoptItems(
  layers: readonly Layer[],
  activate: CharterText['activate'],
  problems: ErrorData[],
): Pick<Charter, ItemKind | 'broken'> {
  const broken: BrokenItem[] = [];
  const active = <Item>(kind: ItemKind, offers: (layer: Layer) => [string, Item][]): [string, Item][] => {
    const offered = new Map(layers.flatMap(offers));
    const chosen = activate[kind];
    for (const { name, position } of chosen ?? []) {
      if (offered.has(name)) continue;
      const hint =
        didYouMean(name, offered.keys()) ?? `Add it to the project or a pack, or remove it from activate.${kind}.`;
      problems.push({ code: 'invalid', message: `"${name}" is not among the ${kind} on offer`, hint, position });
    }
    return [...offered].filter(([name]) => !chosen || chosen.some((mention) => mention.name === name));
  };

  const documents = (kind: 'personas' | 'skills', pattern: RegExp) => {
    const found = active(kind, ({ dir }) => matching(dir, kind, pattern));
    return found.flatMap(([name, { dir, path }]) => {
      const { file } = dir.locate(path);
      try {
        return [[name, { ...parseGuidance(dir.read(path), { file }), name, origin: dir.origin, file }] as const];
      } catch (error) {
        if (!(error instanceof WritError)) throw error;
        const [cause = error.data] = error.data.failures ?? [];
        const message = `the ${kind.slice(0, -1)} "${name}" cannot be used: ${cause.message}`;
        broken.push({ kind, name, error: { ...cause, message } });
        return [];
      }
    });
  };

  return {
    capabilities: Object.fromEntries(active('capabilities', ({ dir }) => locateCapabilities(dir))),
    gates: Object.fromEntries(active('gates', gatesOf)),
    personas: Object.fromEntries(documents('personas', /^personas\/(?!README\.md)([^/]+)\.md$/)),
    skills: Object.fromEntries(documents('skills', /^skills\/([^/]+)\/SKILL\.md$/)),
    ...(broken.length > 0 && { broken }),
  };
}

function matching(dir: ItemFolder, folder: string, pattern: RegExp): [string, { dir: ItemFolder; path: string }][] {
  return dir.list(folder, 2).flatMap((path) => {
    const name = pattern.exec(path)?.[1];
    return name === undefined ? [] : [[name, { dir, path }]];
  });
}

function gatesOf({ dir: { origin }, stated }: Layer): [string, Charter['gates'][string]][] {
  if (!stated) return [];
  return Object.entries(stated.gates).map(([name, gate]) => [name, { ...gate, origin, file: stated.file }]);
}
