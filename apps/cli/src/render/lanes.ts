import type { BranchView, Json, LaneListing, RunView } from '@writ/sdk';
import { count, lines } from '../terminal/layout.ts';
import { bold, cyan, dim, yellow } from '../terminal/style.ts';

const MOST_BRANCHES = 20;

export function worktreeName({ surface, lane, repo }: LaneListing): string {
  return [surface, lane, repo && dim(`of ${repo}`)].filter(Boolean).join(' ');
}

/** What a run's gates warned of, where it left its work, and how to take that. */
export function renderBranches({ branches = [], steps }: RunView): string {
  const atRoot = steps.filter(({ surface }) => surface === 'repo_root').map(({ path }) => path);
  const hidden = branches.length - MOST_BRANCHES;
  return lines(
    ...steps.flatMap(({ strategy, output }) => (strategy ? [] : warningsIn(output))).map((text) => yellow(`! ${text}`)),
    atRoot.length > 0 && yellow(`! Ran in your own checkout (repo_root): step ${atRoot.join(', ')}`),
    ...branches.slice(0, MOST_BRANCHES).map(renderBranch),
    hidden > 0 && dim(`… and ${count(hidden, 'more branch', 'more branches')}, which --json lists`),
  );
}

function renderBranch({ branch, repo, surface, lane, take, problem }: BranchView): string {
  const what = { primary: 'The result is', coord: 'The records are', lane: `Lane ${lane} was not landed. It is` };
  return lines(
    `${what[surface]} ${branch.startsWith('refs/') ? 'saved as' : 'on the branch'} ${bold(branch)}${repo ? ` of ${repo}` : ''}`,
    `  To ${surface === 'coord' ? 'read them' : 'take it'}: ${cyan(take)}`,
    problem && yellow(`  Some files in its worktree are not on it: ${problem}`),
  );
}

/** The messages of the gates that did not pass and only warn. */
function warningsIn(output: Json): string[] {
  const { verdicts, gate, severity, verdict, message } = (output ?? {}) as Record<string, Json | undefined>;
  if (Array.isArray(verdicts)) return verdicts.flatMap(warningsIn);
  return gate && severity === 'warn' && verdict !== 'pass' ? [String(message)] : [];
}
