import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lines } from '../git/run.ts';
import type { Repository } from '../repository/open.ts';
import type { Site } from './layout.ts';

/** A file as a tree lists it. Its path is in git's quoting, and the mode of an absent one is all zeros. */
export type Entry = { readonly path: string; readonly mode: string; readonly id: string };

/** One changed file. In a merge it has one earlier version for each parent. */
export type Edit = Entry & { readonly before: readonly Entry[]; readonly commit: string | undefined };

const RAW_DIFF = ['diff-tree', '-r', '--raw', '--no-renames', '--no-abbrev', '--ignore-submodules=none'];

export const isAbsent = ({ mode }: Entry): boolean => Number(mode) === 0;

export async function editsBetween(repository: Repository, from: string, to: string): Promise<Edit[]> {
  return from === to ? [] : parseEdits((await repository.call([...RAW_DIFF, from, to])).stdout);
}

/** What each commit changed. For a merge, that is what none of its parents had. */
export async function editsOf(repository: Repository, commits: readonly string[]): Promise<Edit[]> {
  if (commits.length === 0) return [];
  const stdin = `${commits.join('\n')}\n`;
  return parseEdits((await repository.call([...RAW_DIFF, '--root', '-c', '--stdin'], { stdin })).stdout);
}

function parseEdits(text: string): Edit[] {
  const edits: Edit[] = [];
  let commit: string | undefined;
  for (const line of lines(text)) {
    const [, colons = '', fields = '', path] = /^(:+)(.*?)\t(.*)$/.exec(line) ?? [];
    if (path === undefined) {
      commit = line;
      continue;
    }
    // The modes of all versions come first, and then their ids. The new version is the last of each.
    const [words, parents] = [fields.split(' '), colons.length];
    const version = (at: number): Entry => ({ path, mode: words[at] ?? '', id: words[parents + 1 + at] ?? '' });
    edits.push({ ...version(parents), before: Array.from({ length: parents }, (_, at) => version(at)), commit });
  }
  return edits;
}

/** Sets these entries in an index, and returns its tree. */
export async function setEntries({ repository }: Site, index: string, entries: readonly Entry[]): Promise<string> {
  const env = { GIT_INDEX_FILE: index };
  const stdin = entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\n`).join('');
  await repository.call(['update-index', '--replace', '--index-info'], { env, stdin });
  return (await repository.call(['write-tree'], { env })).stdout.trim();
}

/** A git tree like this one, but for these entries. */
export async function withEntries(site: Site, tree: string, entries: readonly Entry[]): Promise<string> {
  if (entries.length === 0) return tree;
  const folder = await mkdtemp(join(tmpdir(), 'writ-index-'));
  const index = join(folder, 'index');
  try {
    await site.repository.call(['read-tree', tree], { env: { GIT_INDEX_FILE: index } });
    return await setEntries(site, index, entries);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
