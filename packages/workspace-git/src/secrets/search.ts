import type { Leak } from '@writ/engine-api';
import { isCut, newId, type Secrets } from '@writ/kernel';
import { lines } from '../git/run.ts';
import type { Repository } from '../repository/open.ts';
import { type Edit, type Entry, editsBetween, editsOf, isAbsent } from '../trees/edits.ts';

export type LeakingEdit = Edit & Leak;

/** Objects are read this many bytes at a time. */
const BATCH_BYTES = 32 * 1024 * 1024;
/** A larger file is not searched: it may not fit in one string. */
const LARGEST_BYTES = 256 * 1024 * 1024;
const SUBMODULE = '160000';

export const knowsSecrets = ({ secrets }: Repository): boolean => secrets !== undefined && !secrets.isEmpty?.();

/** The files of `to` that hold a secret which they did not hold in `from`. */
export async function leaksBetween(repository: Repository, from: string, to: string): Promise<LeakingEdit[]> {
  return knowsSecrets(repository) ? leaksAmong(repository, await editsBetween(repository, from, to)) : [];
}

/** The secrets that were added by the commits and tags that `git rev-list` selects, in a file or in a message. */
export async function leaksInHistory(repository: Repository, selection: readonly string[], gitDir: string) {
  if (!knowsSecrets(repository)) return [];
  const args = ['rev-list', '--objects', '--filter=tree:0', '--ignore-missing', ...selection, '--'];
  const listed = lines((await repository.call(args, { env: { GIT_DIR: gitDir } })).stdout);
  // A tag is listed with its name, and a commit alone.
  const commits = listed.filter((line) => !line.includes(' '));
  const inFiles: Leak[] = await leaksAmong(repository, await editsOf(repository, commits));
  const messages = await secretsInObjects(
    repository,
    listed.map((line) => line.replace(/ .*/, '')),
  );
  const inMessages = [...messages].flatMap(([commit, [secret]]) => (secret ? [{ path: null, secret, commit }] : []));
  return [...inFiles, ...inMessages];
}

/**
 * Whether these commits certainly hold no secret, told by one git process where the search takes six. It reads their
 * messages and the whole of each file that they change, as a patch, and says no to whatever is too long or is quoted.
 */
export async function arePlainlyClean(repository: Repository, selection: readonly string[], gitDir: string) {
  const whole = ['--patch', '--text', '--unified=1000000', '--root', '--diff-merges=separate', '--no-renames'];
  const plain = [
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
    '--no-relative',
    '--no-show-signature',
    '--no-mailmap',
  ];
  const format = ['--encoding=none', '--format=%an %ae%n%cn %ce%n%B'];
  const args = ['log', ...whole, ...plain, ...format, '--ignore-missing', ...selection, '--'];
  const options = { env: { GIT_DIR: gitDir }, config: { 'diff.suppressBlankEmpty': 'false' }, mayCut: true };
  const { stdout } = await repository.call(args, options);
  if (isCut(stdout) || stdout.includes('diff --git "')) return false;
  const kept = stdout.split('\n').flatMap((line) => (/^[+ ]/.test(line) ? line.slice(1) : []));
  return secretsIn(`${stdout}\n${kept.join('\n')}\n`, repository.secrets).length === 0;
}

async function leaksAmong(repository: Repository, edits: readonly Edit[]): Promise<LeakingEdit[]> {
  const blobs = (entries: readonly Entry[]) =>
    entries.filter((entry) => !isAbsent(entry) && entry.mode !== SUBMODULE).map(({ id }) => id);
  const inNew = await secretsInObjects(repository, blobs(edits));
  const suspects = edits.flatMap((edit) => {
    const isNew = edit.before.every(isAbsent);
    const found = [...(inNew.get(edit.id) ?? []), ...(isNew ? secretsIn(edit.path, repository.secrets) : [])];
    if (found.length === 0) return [];
    // A new file may be one that was moved.
    const moved = isNew ? edits.filter((other) => other.commit === edit.commit && isAbsent(other)) : [];
    return [{ edit, found, earlier: blobs([edit, ...moved].flatMap(({ before }) => before)) }];
  });
  const inOld = await secretsInObjects(
    repository,
    suspects.flatMap(({ earlier }) => earlier),
  );
  return suspects.flatMap(({ edit, found, earlier }) => {
    const secret = found.find((name) => !earlier.some((id) => inOld.get(id)?.includes(name)));
    return secret ? [{ ...edit, secret }] : [];
  });
}

/** The names of the secrets in each object. */
async function secretsInObjects(repository: Repository, ids: readonly string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  // Git counts bytes and its output arrives as text, so a marker that no file can hold divides the objects.
  const marker = newId();
  for (const batch of await inBatches(repository, [...new Set(ids)])) {
    const { stdout } = await repository.call(['cat-file', `--batch=${marker}`], { stdin: `${batch.join('\n')}\n` });
    const texts = stdout.split(`${marker}\n`).slice(1);
    for (const [at, id] of batch.entries()) found.set(id, secretsIn(texts[at] ?? '', repository.secrets));
  }
  return found;
}

async function inBatches(repository: Repository, ids: readonly string[]): Promise<string[][]> {
  if (ids.length === 0) return [];
  const { stdout } = await repository.call(['cat-file', '--batch-check'], { stdin: `${ids.join('\n')}\n` });
  const batches: string[][] = [];
  let room = 0;
  for (const [, id = '', digits] of stdout.matchAll(/^(\w+) \w+ (\d+)$/gm)) {
    const size = Number(digits);
    if (size > LARGEST_BYTES) continue;
    if (size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(id);
    room -= size;
  }
  return batches;
}

/** Masking names each secret. A file may quote such a mask, as a saved log does, so those are taken out first. */
function secretsIn(text: string, secrets: Secrets | undefined): string[] {
  const masked = secrets?.mask(text.replaceAll('[secret ', '')) ?? '';
  return [...new Set(Array.from(masked.matchAll(/\[secret (.+?)\]/g), ([, name = '']) => name))];
}
