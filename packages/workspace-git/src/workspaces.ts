import type { Environment, GitLogins, Spawn, Workspaces } from '@writ/engine-api';
import { emptyPush } from '@writ/engine-api/internal';
import { newId } from '@writ/kernel';
import { listWorktrees } from './cleanup/list.ts';
import { removeWorktree } from './cleanup/remove.ts';
import { createGit } from './git/run.ts';
import { openRepository, type Repository } from './repository/open.ts';
import { visit } from './visit.ts';
import { createWorkspace } from './workspace.ts';

export interface WorkspacesOptions {
  /** Worktrees and cached clones live below this folder. */
  readonly home: string;
  readonly spawn: Spawn;
  /** The user's environment. Git gets only what it needs of it. */
  readonly env: Environment;
  /** A remote's name or URL. `publish` pushes there, and a run's trees are restored from there. */
  readonly mirror?: string;
  /** Without them, git has only the logins that its configuration finds with few variables. */
  readonly logins?: GitLogins;
}

/** Lanes, primary and coord as git worktrees. Needs git 2.38 or later. */
export function createWorkspaces({ home, spawn, env, mirror, logins }: WorkspacesOptions): Workspaces {
  const git = createGit(spawn, env, logins);
  return {
    async open(request) {
      const repository = await openRepository(git, home, request);
      const workspace = createWorkspace(repository, mirror, request.defersPrimary);
      if (!mirror) return workspace;
      return {
        ...workspace,
        requireCommit: () => workspace.requireCommit().then(() => requireLogin(repository, mirror)),
      };
    },
    visit: async ({ signal, ...request }, use) =>
      visit(await openRepository(git, home, { ...request, run: newId() }), { signal }, use),
    list: () => listWorktrees(git, home),
    remove: (worktree) => removeWorktree(git, worktree),
  };
}

/** A push of nothing, which throws only for a login that is missing or refused. Any other failure may pass. */
async function requireLogin(repository: Repository, mirror: string): Promise<void> {
  await repository.call(emptyPush(mirror), { accept: [1, 128] });
}
