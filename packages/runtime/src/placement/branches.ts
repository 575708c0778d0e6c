import { withoutLogin } from '@writ/engine-api';
import { shellWord } from '@writ/kernel';
import type { RunState } from '../model/state/state.ts';
import type { TreeNote } from '../model/stored/notes.ts';
import type { BranchView } from '../model/views.ts';
import { keptTrees } from './kept.ts';

const ORDER = ['primary', 'lane', 'coord'] as const;

/** The branches that hold a run's work: each primary that has moved, each lane that is not landed, and coord. */
export function branchesOf(state: RunState): BranchView[] {
  const holding = keptTrees(state).filter(({ commit, landed, problem }) => problem || (commit && commit !== landed));
  return ORDER.flatMap((surface) =>
    holding
      .filter(({ tree }) => tree.kind === surface)
      .map((kept) => ({
        surface,
        lane: 'lane' in kept.tree ? kept.tree.lane : null,
        repo: kept.repo ? withoutLogin(kept.repo.url) : null,
        branch: kept.branch,
        commit: kept.commit ?? null,
        take: commandFor(kept),
        ...(kept.problem && { problem: kept.problem }),
      })),
  );
}

function commandFor({ tree, repo, repository, branch }: TreeNote): string {
  const clone = shellWord(repository);
  if (tree.kind === 'coord') return `git ${repo ? `-C ${clone} ` : ''}log --patch ${branch}`;
  return repo ? `git pull --no-rebase ${clone} ${branch}` : `git merge ${branch}`;
}
