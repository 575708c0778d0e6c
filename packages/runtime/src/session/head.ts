import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const COMMIT = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

/**
 * The commit of the checkout that holds a folder. It is read from git's files, since starting git would slow every run.
 * Undefined outside git, before the first commit, and where refs are kept in a reftable.
 */
export function headCommit(folder: string): string | undefined {
  const dotGit = join(folder, '.git');
  if (!existsSync(dotGit)) return dirname(folder) === folder ? undefined : headCommit(dirname(folder));
  // In a worktree or a submodule, `.git` is a file that names the folder.
  const own = resolve(folder, textOf(dotGit)?.replace('gitdir: ', '') ?? '.git');
  const head = textOf(join(own, 'HEAD')) ?? '';
  const commit = head.startsWith('ref: ')
    ? tipOf(resolve(own, textOf(join(own, 'commondir')) ?? ''), head.slice('ref: '.length))
    : head;
  return commit && COMMIT.test(commit) ? commit : undefined;
}

function tipOf(repository: string, ref: string): string | undefined {
  const packed = () => textOf(join(repository, 'packed-refs'))?.split('\n');
  return (
    textOf(join(repository, ref)) ??
    packed()
      ?.find((line) => line.endsWith(` ${ref}`))
      ?.split(' ')[0]
  );
}

function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8').trim();
  } catch {
    return undefined;
  }
}
