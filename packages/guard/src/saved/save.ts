import { constants, copyFileSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import type { Git } from '../disk/git.ts';
import { readIfThere, stateOf, statOf } from '../disk/paths.ts';
import { writeWhole } from '../disk/write.ts';
import { isNothing, type Work } from './work.ts';

const KEPT_MS = 30 * 24 * 3_600_000;
const SUBMODULE = '160000';

export type Keeper = { readonly git: Git; readonly env: Environment };

export const copiesOf = (env: Environment, id: string, index: number): string => stateOf(env, 'saved', id, `${index}`);

export function readSaved(env: Environment, id: string): Work[] | undefined {
  const text = readIfThere(stateOf(env, 'saved', id, 'work.json'));
  return text ? JSON.parse(text) : undefined;
}

/**
 * Keeps the work under an entry's id, and says in words what it is. Files are copied byte for byte into Writ's state,
 * so no filter changes them and no secret enters the repository. What git already holds is kept alive by refs.
 */
export async function save({ git, env }: Keeper, id: string, work: readonly Work[]): Promise<string | undefined> {
  if (work.length === 0) return undefined;
  writeWhole(stateOf(env, 'saved', id, 'work.json'), JSON.stringify(work));
  for (const [index, each] of work.entries()) {
    for (const { path } of each.files.filter(({ exists }) => exists))
      copyOne(join(each.root, path), join(copiesOf(env, id, index), path));
    await keepObjects(git, `refs/writ/saved/${id}/${index}`, each);
  }
  await forgetOld({ git, env });
  return describe(work);
}

/** A link is copied as a link. */
export function copyOne(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (statOf(from)?.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

async function keepObjects(
  git: Git,
  prefix: string,
  { root, head, resets, files, refs, stashes }: Work,
): Promise<void> {
  const blobs = files.flatMap(({ staged }) =>
    staged && staged.mode !== SUBMODULE && !isNothing(staged.blob) ? staged.blob : [],
  );
  const objects = new Set([
    ...blobs,
    ...refs.map(({ object }) => object),
    ...stashes.map(({ commit }) => commit),
    ...(resets && head ? [head] : []),
  ]);
  if (objects.size === 0) return;
  await git(
    root,
    ['update-ref', '--stdin'],
    [...objects].map((object) => `create ${prefix}/${object} ${object}\n`).join(''),
  );
}

async function forgetOld({ git, env }: Keeper): Promise<void> {
  const oldIn = (kind: string) =>
    (statOf(stateOf(env, kind)) ? readdirSync(stateOf(env, kind)) : []).filter(
      (name) => Date.now() - (statOf(stateOf(env, kind, name))?.mtimeMs ?? Date.now()) > KEPT_MS,
    );
  for (const name of oldIn('pending')) rmSync(stateOf(env, 'pending', name), { force: true });
  // A few at a time, since an agent is waiting.
  for (const id of oldIn('saved').slice(0, 3)) {
    for (const { repository } of readSaved(env, id) ?? []) {
      const orders = await git.ask(repository, 'for-each-ref', '--format=delete %(refname)', `refs/writ/saved/${id}/`);
      if (orders) await git(repository, ['update-ref', '--stdin'], `${orders}\n`);
    }
    rmSync(stateOf(env, 'saved', id), { recursive: true, force: true });
  }
}

function describe(work: readonly Work[]): string {
  const count = (n: number, one: string, many: string) => (n > 0 ? [`${n} ${n === 1 ? one : many}`] : []);
  return [
    ...count(work.flatMap(({ files }) => files).length, 'file', 'files'),
    ...count(work.flatMap(({ stashes }) => stashes).length, 'stash', 'stashes'),
    ...work.flatMap(({ resets, branch = 'HEAD' }) => (resets ? [`the commits of ${branch}`] : [])),
    ...work.flatMap(({ refs }) => refs.map(({ name }) => shortName(name))),
  ].join(', ');
}

export const shortName = (ref: string): string => ref.replace('refs/heads/', 'branch ').replace('refs/tags/', 'tag ');
