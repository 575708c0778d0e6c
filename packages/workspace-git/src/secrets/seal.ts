import { sha256 } from '@writ/kernel';
import type { Repository } from '../repository/open.ts';
import { type Edit, type Entry, editsBetween, withEntries } from '../trees/edits.ts';
import type { Site } from '../trees/layout.ts';
import { leaksBetween } from './search.ts';

/** The files of a checkpoint that differ from those on disk, by the hash of their path, which may hold a secret too. */
export type Withheld = { readonly sealed: readonly string[]; readonly leftOut: readonly string[] };

const SYMBOLIC_LINK = '120000';

export const earlierVersions = (edits: readonly Edit[]): Entry[] => edits.flatMap(({ before }) => before);
export const among = (edits: readonly Edit[], hashes: readonly string[]): Edit[] =>
  edits.filter(({ path }) => hashes.includes(sha256(path)));

/**
 * Replaces each secret that was added since `from` with a reference, as the journal does. A file that is not text
 * keeps the version of `from` instead.
 */
export async function sealTree(site: Site, from: string, tree: string): Promise<Withheld & { tree: string }> {
  const { repository } = site;
  const sealed: Entry[] = [];
  const leftOut: Edit[] = [];
  for (const leak of await leaksBetween(repository, from, tree)) {
    const text = await readBlob(repository, leak.id);
    const isPlain = leak.mode !== SYMBOLIC_LINK && repository.secrets?.mask(leak.path) === leak.path;
    if (!repository.secrets || !isPlain || text.includes('\uFFFD')) leftOut.push(leak);
    else sealed.push({ ...leak, id: await writeBlob(repository, repository.secrets.seal(text)) });
  }
  const hashes = (entries: readonly Entry[]) => entries.map(({ path }) => sha256(path));
  const safe = await withEntries(site, tree, [...sealed, ...earlierVersions(leftOut)]);
  return { tree: safe, sealed: hashes(sealed), leftOut: hashes(leftOut) };
}

/** The reverse of `sealTree`. It throws `secret_missing` if the run no longer knows one of the secrets. */
export async function unsealTree(site: Site, from: string, tree: string, { sealed }: Withheld): Promise<string> {
  const { repository } = site;
  const { secrets } = repository;
  if (sealed.length === 0) return tree;
  const edits = among(await editsBetween(repository, from, tree), sealed);
  if (!secrets) return withEntries(site, tree, earlierVersions(edits));
  const entries: Entry[] = [];
  for (const edit of edits) {
    entries.push({ ...edit, id: await writeBlob(repository, secrets.unseal(await readBlob(repository, edit.id))) });
  }
  return withEntries(site, tree, entries);
}

async function readBlob(repository: Repository, id: string): Promise<string> {
  return (await repository.call(['cat-file', 'blob', id])).stdout;
}

async function writeBlob(repository: Repository, stdin: string): Promise<string> {
  return (await repository.call(['hash-object', '-w', '--stdin'], { stdin })).stdout.trim();
}
