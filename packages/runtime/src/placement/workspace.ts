import type { Watch, Workspace, Workspaces } from '@writ/engine-api';
import type { RunContext, Step } from '../model/context.ts';
import type { Repo } from '../model/place.ts';
import { isApart } from './remote.ts';

const loaded = new WeakMap<RunContext, Promise<Workspaces>>();
const opened = new WeakMap<RunContext, Map<string, Promise<Workspace>>>();

/** The run's trees in the project's repository, or in the clone of a remote. It is opened once for each owner. */
export function workspaceOf(run: RunContext, repo: Repo | undefined): Promise<Workspace> {
  const known = opened.get(run) ?? new Map<string, Promise<Workspace>>();
  opened.set(run, known);
  const key = JSON.stringify([repo?.url, repo?.ref]);
  const request = {
    run: run.state.start.continues?.trees ?? run.id,
    project: run.charter.project,
    repo: repo && { ...repo, apart: isApart(run, repo) },
    secrets: run.credentials.secrets,
    defersPrimary: run.charter.edition === 2,
  };
  const workspace =
    known.get(key) ??
    workspacesOf(run)
      .then((workspaces) => workspaces.open(request))
      .then((each) => fenced(run, each));
  known.set(key, workspace);
  workspace.catch(() => known.delete(key));
  return workspace;
}

/** One for a run, so that what it learns of git serves all of the run's clones. */
function workspacesOf(run: RunContext): Promise<Workspaces> {
  const workspaces = loaded.get(run) ?? run.parts.workspaces(run.credentials.gitLogins);
  loaded.set(run, workspaces);
  return workspaces;
}

/** Removes every worktree and ref that a plan has made. */
export async function discardWorkspaces(run: RunContext): Promise<void> {
  const results = await Promise.allSettled(opened.get(run)?.values() ?? []);
  for (const each of results) if (each.status === 'fulfilled') await each.value.throwaway?.discard();
}

/** Only the run's owner may push over the mirror, and an append is what tells that it still is. */
function fenced(run: RunContext, workspace: Workspace): Workspace {
  if (!workspace.mirrored) return workspace;
  if (run.parts.throwaway) return { ...workspace, publish: async () => {} };
  return { ...workspace, publish: (watch) => run.flush({ sync: true }).then(() => workspace.publish(watch)) };
}

export function watchOf({ run, node, cancel, deadline }: Step): Watch {
  return {
    signal: AbortSignal.any([cancel, deadline]),
    onSpawn: (group) => run.record({ type: 'step.spawned', step: node.path, group }),
  };
}
