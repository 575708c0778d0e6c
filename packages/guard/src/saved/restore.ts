import { readFileSync, readlinkSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toErrorData } from '@writ/kernel';
import { realPath } from '@writ/kernel/internal';
import type { Git } from '../disk/git.ts';
import { statOf } from '../disk/paths.ts';
import { stashesIn } from './find.ts';
import { copyOne, shortName } from './save.ts';
import { readStatus } from './status.ts';
import type { SavedFile, Work } from './work.ts';

export type Restored = { readonly undone: { what: string }[]; readonly left: { what: string; reason: string }[] };

export interface Restoring {
  readonly git: Git;
  readonly copies: string;
  /** When the agent said that the call had ended. */
  readonly endedAt: number | undefined;
  readonly dryRun: boolean;
  readonly result: Restored;
}

/** Puts saved work back. It never replaces work that was done after the call. */
export async function restore(work: Work, how: Restoring): Promise<void> {
  const { git } = how;
  const { root, repository, head, branch } = work;
  if (!statOf(repository))
    return void how.result.left.push({ what: root, reason: `its repository is gone; the files are in ${how.copies}` });
  for (const { name, object } of work.refs) {
    const now = await git.ask(repository, 'rev-parse', '--verify', '--quiet', name);
    if (now === undefined) await attempt(how, shortName(name), () => git(repository, ['update-ref', name, object, '']));
    else if (now !== object) await moveBack(how, work, name, object);
  }
  if (!statOf(join(root, '.git')) && head) {
    const at = branch ? [root, branch] : ['--detach', root, head];
    await attempt(how, `worktree ${root}`, () => git(repository, ['worktree', 'add', '--force', ...at]));
    if (!statOf(join(root, '.git'))) return;
  }
  if (work.resets && head) await moveBack(how, work, branch ? `refs/heads/${branch}` : 'HEAD', head);
  const stashed = work.stashes.length > 0 ? (await stashesIn(git, root)).map(({ commit }) => commit) : [];
  for (const { commit, message } of work.stashes.filter((each) => !stashed.includes(each.commit)).toReversed())
    await attempt(how, `stash "${message}"`, () => git(root, ['stash', 'store', '--message', message, commit]));
  if (work.files.length > 0) await restoreFiles(work, how);
}

async function attempt({ dryRun, result }: Restoring, what: string, change: () => unknown): Promise<void> {
  try {
    if (!dryRun) await change();
    result.undone.push({ what });
  } catch (error) {
    result.left.push({ what, reason: toErrorData(error).message });
  }
}

/** Only if the ref's last move was the reset that took it from there. */
async function moveBack(how: Restoring, { root }: Work, ref: string, object: string): Promise<void> {
  const { git } = how;
  const [last = '', before = ''] =
    (await git.ask(root, 'reflog', '-2', '--format=%H %gs', ref, '--'))?.split('\n') ?? [];
  if (last.startsWith(object)) return;
  const what = shortName(ref);
  if (before.startsWith(object) && /^\w+ (reset:|branch: Reset)/.test(last)) {
    const isCheckedOut = (await git.ask(root, 'rev-parse', '--symbolic-full-name', 'HEAD')) === ref;
    const args = isCheckedOut
      ? ['reset', '--quiet', '--keep', object]
      : ['branch', '--force', ref.replace('refs/heads/', ''), object];
    return attempt(how, what, () => git(root, args));
  }
  const isKept =
    ref.startsWith('refs/heads/') && (await git.ask(root, 'merge-base', '--is-ancestor', object, ref)) !== undefined;
  if (!isKept) how.result.left.push({ what, reason: `it has moved since; it was at ${object}` });
}

async function restoreFiles({ root, files, head }: Work, how: Restoring): Promise<void> {
  const { git, copies, endedAt = 0 } = how;
  const status = await readStatus(git, root);
  const changed = new Map(status.changed.toReversed().map((file) => [file.path, file]));
  const committedSince =
    head && head !== status.head
      ? await git(root, ['diff', '--name-only', '--no-renames', '-z', head, 'HEAD', '--'])
      : '';
  const moved = new Set(committedSince.split('\0'));
  const staging: string[] = [];
  for (const file of files) {
    const [path, copy] = [join(root, file.path), join(copies, file.path)];
    const found = statOf(path);
    const now = changed.get(file.path);
    const isSame = file.exists ? found && sameFiles(path, copy) : !found;
    const stages = file.staged && !now?.staged && !moved.has(file.path) ? file.staged : undefined;
    if (isSame && !stages) continue;
    const isAsCommitted = file.committed !== undefined && !now && !moved.has(file.path);
    const isFree = isSame || !found || isAsCommitted || found.ctimeMs <= endedAt + 1;
    if (!isFree || found?.isDirectory() || realPath(dirname(path)) !== dirname(path)) {
      how.result.left.push({ what: file.path, reason: `it has changed since${whereIs(file, copy)}` });
      continue;
    }
    await attempt(how, file.path, () => {
      if (!isSame) rmSync(path, { force: true });
      if (!isSame && file.exists) copyOne(copy, path);
      if (stages) staging.push(`${stages.mode} ${stages.blob}\t${file.path}\0`);
    });
  }
  if (staging.length > 0) await git(root, ['update-index', '-z', '--index-info'], staging.join(''));
}

const whereIs = ({ exists }: SavedFile, copy: string) => (exists ? `; the saved copy is ${copy}` : '');

function sameFiles(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  if (!first || first.mode !== second?.mode || first.size !== second.size) return false;
  return first.isSymbolicLink() ? readlinkSync(a) === readlinkSync(b) : readFileSync(a).equals(readFileSync(b));
}
