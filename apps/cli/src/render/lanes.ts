import type { BranchView, Json, LaneListing, RunView } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { count, lines } from '../terminal/layout.ts';
import { bold, cyan, dim, yellow } from '../terminal/style.ts';

const MOST_BRANCHES = 20;

export function worktreeName({ surface, lane, repo }: LaneListing): string {
  return [surface, lane, repo && dim(`of ${repo}`)].filter(Boolean).join(' ');
}

/** What a run's gates warned of, where it left its work, and how to take that. */
export function renderBranches(run: RunView): string {
  const { branches = [], steps } = run;
  const atRoot = steps.filter(({ surface }) => surface === 'repo_root').map(({ path }) => path);
  const hidden = branches.length - MOST_BRANCHES;
  return lines(
    ...steps.flatMap(({ strategy, output }) => (strategy ? [] : warningsIn(output))).map((text) => yellow(`! ${text}`)),
    atRoot.length > 0 && yellow(`! Ran in your own checkout (repo_root): step ${atRoot.join(', ')}`),
    ...branches.slice(0, MOST_BRANCHES).map((branch) => renderBranch(run, branch)),
    hidden > 0 && dim(`… and ${count(hidden, 'more branch', 'more branches')}, which --json lists`),
  );
}

function renderBranch(run: RunView, view: BranchView): string {
  const { branch, repo, surface, lane, problem } = view;
  const primary = run.status === 'succeeded' ? 'The result is' : 'The work so far is';
  const what = { primary, coord: 'The records are', lane: `Lane ${lane} was not landed. It is` };
  const isPushed = wasPushed(run, view);
  const where = `${branch.startsWith('refs/') ? 'saved as' : 'on the branch'} ${bold(branch)}${repo ? ` of ${repo}` : ''}`;
  return lines(
    `${what[surface]} ${where}${isPushed ? ', and was pushed' : ''}`,
    !isPushed && `  ${wayTo(run, view)}`,
    problem && yellow(`  Some files in its worktree are not on it: ${problem}`),
  );
}

/** Only a run that succeeded has a result to take. A lane is that result if the run has no other, and no rival. */
function wayTo({ id, status, branches = [] }: RunView, { surface, lane, repo, take }: BranchView): string {
  if (surface === 'coord') return `To read them: ${cyan(take)}`;
  const isOnly = branches.filter((each) => each.surface !== 'coord' && each.repo === repo).length === 1;
  if (status !== 'succeeded' || (surface === 'lane' && !isOnly))
    return `To see it: ${cyan(`writ diff ${id}${lane === null ? '' : ` ${shellWord(lane)}`}`)}`;
  return `To take it${repo ? ', in a checkout of that repository' : ''}: ${cyan(take)}`;
}

const wasPushed = ({ steps }: RunView, { commit }: BranchView) =>
  commit !== null &&
  steps.some(
    ({ action, status, output }) =>
      action?.name === 'git push' && status === 'succeeded' && JSON.stringify(output).includes(commit),
  );

/** The messages of the gates that did not pass and only warn. */
function warningsIn(output: Json): string[] {
  const { verdicts, gate, severity, verdict, message } = (output ?? {}) as Record<string, Json | undefined>;
  if (Array.isArray(verdicts)) return verdicts.flatMap(warningsIn);
  return gate && severity === 'warn' && verdict !== 'pass' ? [String(message)] : [];
}
