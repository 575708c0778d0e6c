import type { Environment, Spawn, Workspaces } from '@writ/engine-api';
import { listWorktrees } from './cleanup/list.ts';
import { removeWorktree } from './cleanup/remove.ts';
import { createGit } from './git/run.ts';
import { openRepository } from './repository/open.ts';
import { createWorkspace } from './workspace.ts';

export interface WorkspacesOptions {
  /** Worktrees and cached clones live below this folder. */
  readonly home: string;
  readonly spawn: Spawn;
  /** The user's environment. Git gets only what it needs of it. */
  readonly env: Environment;
  /** A remote's name or URL. `publish` pushes there, and a run's trees are restored from there. */
  readonly mirror?: string;
}

/** Lanes, primary and coord as git worktrees. Needs git 2.38 or later. */
export function createWorkspaces({ home, spawn, env, mirror }: WorkspacesOptions): Workspaces {
  const git = createGit(spawn, env);
  return {
    open: async (request) => createWorkspace(await openRepository(git, home, request), mirror),
    list: () => listWorktrees(git, home),
    remove: (worktree) => removeWorktree(git, worktree),
  };
}
