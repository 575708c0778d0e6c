import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { KeptWorktree } from '@writ/engine-api';
import { namesIn, unlessMissing } from '../disk.ts';
import type { Git } from '../git/run.ts';
import { hasPendingWork } from '../history/checkpoint.ts';
import { FACTS_FILE, type Repository, repositoryAt } from '../repository/open.ts';
import { isAncestor, readRefs } from '../repository/refs.ts';
import { isDeferred } from '../trees/deferred.ts';
import { PRIMARY, refsOfRun, type Site, siteOf, sitesIn } from '../trees/layout.ts';

/** It only reads, since the runs may be live. */
export async function listWorktrees(git: Git, home: string): Promise<KeptWorktree[]> {
  const top = await realpath(join(home, 'worktrees')).catch(unlessMissing);
  if (!top) return [];
  const kept: KeptWorktree[] = [];
  for (const run of await namesIn(top)) {
    for (const key of await namesIn(join(top, run))) {
      const repository = await repositoryIn(git, join(top, run, key));
      if (repository) kept.push(...(await describe(repository)));
    }
  }
  return kept;
}

export async function repositoryIn(git: Git, folder: string): Promise<Repository | undefined> {
  const text = await readFile(join(folder, FACTS_FILE), 'utf8').catch(unlessMissing);
  return text ? repositoryAt(git, folder, JSON.parse(text)) : undefined;
}

async function describe(repository: Repository): Promise<KeptWorktree[]> {
  const { run, project, remote, common } = repository;
  const refs = existsSync(common) ? await readRefs(repository, refsOfRun(run)) : new Map<string, string>();
  const sites = await sitesIn(repository);
  // A primary that is only a branch goes with the last worktree. Left alone, it is listed so that it can be removed.
  const listed = sites.filter((site) => sites.length === 1 || !isDeferred(site));
  const described = listed.map(async (site) => {
    const { tree, root, branch } = site;
    return {
      run,
      project,
      repo: remote?.url ?? null,
      repository: common,
      tree,
      root,
      branch,
      work: await workOf(site, refs),
    };
  });
  return Promise.all(described);
}

async function workOf(site: Site, refs: ReadonlyMap<string, string>): Promise<KeptWorktree['work']> {
  const { repository, tree } = site;
  const tip = refs.get(site.ref);
  if (!tip) return null;
  if (refs.has(site.checkpointRef) && (await hasPendingWork(site))) return 'changed';
  if (tip === refs.get(site.baseRef)) return 'unchanged';
  const landed = tree.kind === 'lane' && (await isAncestor(repository, tip, siteOf(repository, PRIMARY).ref));
  return landed ? 'landed' : 'changed';
}
