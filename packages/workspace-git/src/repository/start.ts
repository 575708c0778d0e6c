import { rm, stat } from 'node:fs/promises';
import { type Watch, withoutLogin } from '@writ/engine-api';
import { shellWord, systemClock, WritError } from '@writ/kernel';
import { unlessMissing } from '../disk.ts';
import { causeOf } from '../git/run.ts';
import type { Repository } from './open.ts';
import { readRefs, resolve } from './refs.ts';

type Remote = NonNullable<Repository['remote']>;

/** Git holds the lock on a ref for moments. One that is older has lost its holder. */
const STALE_LOCK_MS = 5000;
const ABSENT = /does not appear to be a git repository|repository (?:'.*' )?not found/i;
const CONTENDED = /cannot lock ref|Unable to create '.*\.lock'|unable to update local ref|incorrect old value/;
const FETCH_TRIES = 60;

/** The commit that primary begins at: the checkout's, or the remote's as it is now. */
export async function startingCommit(repository: Repository, watch?: Watch): Promise<string> {
  const { checkout, remote, project } = repository;
  if (remote) return fetchStart(repository, remote, watch);
  requireRepository(repository);
  const env = { GIT_DIR: checkout?.gitDir ?? repository.common };
  const { stdout } = await repository.call(['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'], { env, accept: [1] });
  if (stdout) return stdout.trim();
  throw new WritError('invalid', `lanes branch from a commit, and the repository of ${project} has none yet`, {
    hint: 'Make a first commit, or set "topology: single-branch".',
  });
}

export function requireRepository({ checkout, project }: Repository): void {
  if (!checkout?.plain) return;
  throw new WritError('invalid', `lanes and coord are git worktrees, and ${project} is in no repository`, {
    hint: 'Run "git init" and make a first commit, or set "topology: single-branch".',
  });
}

/** Git cannot have both a branch `writ` and one below `writ/`. */
export async function requireRoomFor(repository: Repository, branch: string): Promise<void> {
  const above = branch.split('/').map((_, depth, names) => names.slice(0, depth).join('/'));
  // The brackets make each a pattern, which matches that name alone and nothing below it.
  const patterns = above.filter(Boolean).map((name) => `refs/head[s]/${name}`);
  const [ref] = (await readRefs(repository, patterns)).keys();
  if (!ref) return;
  const taken = ref.slice('refs/heads/'.length);
  const git = repository.checkout ? 'git' : `git -C ${shellWord(repository.common)}`;
  const message = `the branch "${taken}" is in the way: git cannot have both it and the run's branch ${branch}`;
  throw new WritError('conflict', message, { hint: `Rename it: ${git} branch -m ${taken} my-${taken}` });
}

/** A branch needs no looking into, so the fetch itself can point these refs at it. False for any other start. */
export async function fetchInto(repository: Repository, refs: readonly string[], watch?: Watch): Promise<boolean> {
  const { remote } = repository;
  if (!remote || !/^(HEAD$|refs\/heads\/)/.test(remote.ref ?? 'HEAD')) return false;
  await fetch(repository, remote, refs, watch);
  return true;
}

async function fetchStart(repository: Repository, remote: Remote, watch?: Watch): Promise<string> {
  const fetched = `refs/writ/runs/${repository.run}/fetched`;
  await fetch(repository, remote, [fetched], watch);
  const commit = await resolve(repository, `${fetched}^{commit}`);
  if (!commit) throw noSuchRef(remote);
  return unambiguous(repository, remote.url, remote.ref ?? 'HEAD', commit);
}

function noSuchRef({ url, ref = 'HEAD' }: Remote): WritError {
  const missing = ref === 'HEAD' ? 'no commit on a default branch' : `no branch, tag or commit "${ref}"`;
  return new WritError('not_found', `${withoutLogin(url)} has ${missing}`, {
    hint: /^[\da-f]{4,39}$/.test(ref) ? "Write a commit's id in full." : undefined,
  });
}

async function fetch(repository: Repository, remote: Remote, into: readonly string[], watch?: Watch): Promise<void> {
  const { url, ref = 'HEAD' } = remote;
  if (/^$|^[-+^]|[\s:*?[\\\p{Cc}]/u.test(ref)) {
    throw new WritError('invalid', `ref ${JSON.stringify(ref)} is not the name of a branch, a tag or a commit`);
  }
  const refspecs = ['+refs/heads/*:refs/remotes/origin/*', ...into.map((target) => `+${ref}:${target}`)];
  const args = ['fetch', '--quiet', '--no-write-fetch-head', '--no-recurse-submodules', '--prune', 'origin'];
  const options = { watch, accept: [1, 128, 255], url: (await repository.overrides()).origin };
  for (let tries = 1; ; tries++) {
    const reply = await repository.call([...args, ...refspecs], options);
    if (reply.exitCode === 0) return;
    if (/couldn't find remote ref|not our ref/.test(reply.stderr)) throw noSuchRef(remote);
    if (!CONTENDED.test(reply.stderr) || tries === FETCH_TRIES) {
      const code = ABSENT.test(reply.stderr) ? 'not_found' : 'request_failed';
      throw new WritError(code, `cannot fetch ${withoutLogin(url)}: ${causeOf(reply)}`, {
        hint: 'Check the address, and that git can reach it without a prompt.',
      });
    }
    // Other runs share this clone, and fetch into it too.
    await removeStaleLocks(reply.stderr, repository.common);
    await systemClock.sleep(100 + Math.random() * 200, watch?.signal);
  }
}

/** Git takes a tag before a branch of the same name, and says nothing. */
async function unambiguous(repository: Repository, url: string, ref: string, commit: string): Promise<string> {
  const branch = ref === 'HEAD' ? undefined : await resolve(repository, `refs/remotes/origin/${ref}`);
  if (!branch || branch === commit || (await resolve(repository, `refs/tags/${ref}^{commit}`)) !== commit)
    return commit;
  const both = `it names refs/tags/${ref} and refs/heads/${ref}`;
  throw new WritError('invalid', `"${ref}" is ambiguous in ${withoutLogin(url)}: ${both}`, {
    hint: 'Write the one that you mean in full.',
  });
}

async function removeStaleLocks(complaint: string, common: string): Promise<void> {
  for (const [, lock = ''] of complaint.matchAll(/Unable to create '(.*\.lock)'/g)) {
    const found = lock.startsWith(`${common}/`) ? await stat(lock).catch(unlessMissing) : undefined;
    if (found && Date.now() - found.mtimeMs > STALE_LOCK_MS) await rm(lock, { force: true });
  }
}
