import { lines } from '../git/run.ts';
import type { Repository } from './open.ts';

/** The object that a name stands for, if any. */
export async function resolve(repository: Repository, name: string): Promise<string | undefined> {
  const { stdout } = await repository.call(['rev-parse', '--quiet', '--verify', name], { accept: [1] });
  return stdout.trim() || undefined;
}

/** The commits of those refs that exist, by their full names. A pattern also matches all below it. */
export async function readRefs(repository: Repository, patterns: readonly string[]): Promise<Map<string, string>> {
  const { stdout } = await repository.call(['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]);
  return new Map(lines(stdout).map((line) => line.split(' ') as [string, string]));
}

/** With `expected`, it throws unless the ref is still there. */
export async function setRef(repository: Repository, ref: string, commit: string, expected?: string): Promise<void> {
  await repository.call(['update-ref', '-m', 'writ', ref, commit, ...(expected ? [expected] : [])]);
}

export async function isAncestor(repository: Repository, commit: string, of: string): Promise<boolean> {
  const { exitCode } = await repository.call(['merge-base', '--is-ancestor', commit, of], { accept: [1, 128] });
  return exitCode === 0;
}

export async function makeCommit(
  repository: Repository,
  tree: string,
  parents: readonly string[],
  message: string,
): Promise<string> {
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  const { stdout } = await repository.call(args, { stdin: `${message.replaceAll('\0', '')}\n` });
  return stdout.trim();
}
