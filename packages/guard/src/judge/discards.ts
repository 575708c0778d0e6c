import { join, resolve } from 'node:path';
import { showWord } from '@writ/commands';
import type { Discard } from '@writ/engine-api';
import { realPath } from '@writ/kernel/internal';
import type { FoundAction } from '@writ/runtime';
import { folderWith, statOf } from '../disk/paths.ts';
import type { Loss } from '../saved/work.ts';

const UNSAVED: Partial<Record<Discard['kind'], string>> = {
  ignored: 'deletes ignored files, which Writ does not save',
  history: 'deletes history, which Writ does not save',
};

/** What a git command would lose, or why that cannot be saved. `line` is all the actions of its line. */
export function lossesOfGit(found: FoundAction, line: readonly FoundAction[]): { losses: Loss[]; unsaved?: string } {
  const { discards = [], possible } = found.classified;
  const unsaved = discards
    .map(
      ({ kind, directory }) =>
        UNSAVED[kind] ?? (directory ? undefined : 'discards work in a folder that Writ cannot tell'),
    )
    .find(Boolean);
  const losses = discards.flatMap(({ kind, name, directory }): Loss[] => {
    const root = directory && statOf(directory) && folderWith('.git', realPath(directory));
    if (!root) return [];
    const changes: Loss = { root, changes: true };
    switch (kind) {
      case 'changes':
        return [{ ...changes, head: movesBranch(found) }];
      case 'untracked':
        return [{ root, untracked: true }];
      case 'stash':
        // The line may drop a stash that it has yet to make.
        return [
          { root, stashes: true },
          ...(line.some((each) => /^git stash (push|save)$/.test(each.name)) ? [changes] : []),
        ];
      case 'branch':
      case 'tag':
        return [{ root, ref: `refs/${kind === 'tag' ? 'tags' : 'heads'}/${name ?? ''}` }];
      case 'worktree':
        return worktreesNamed(name, directory).map((each) => ({ root: each, changes: true, untracked: true }));
      default:
        return [];
    }
  });
  const lostWorktree = discards.some(
    ({ kind, name, directory }) => kind === 'worktree' && directory && !isPath(name, directory),
  );
  return {
    losses,
    unsaved: possible
      ? undefined
      : (unsaved ?? (lostWorktree ? 'removes a worktree that Writ cannot find by that name' : undefined)),
  };
}

/** A name with no slash may be the last part of any worktree's path. */
function isPath(name: string | undefined, directory: string): boolean {
  return name !== undefined && (name.includes('/') || statOf(resolve(directory, name)) !== undefined);
}

function worktreesNamed(name: string | undefined, directory: string): string[] {
  const folder = name && realPath(resolve(directory, name));
  return folder && statOf(join(folder, '.git')) ? [folder] : [];
}

function movesBranch({ name, command }: FoundAction): boolean {
  const words = command.words.map(showWord);
  return name === 'git reset' && words.slice(words.indexOf('reset') + 1).some((word) => !/^(-|HEAD$)/.test(word));
}
