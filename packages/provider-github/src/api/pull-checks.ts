import type { Rest } from '@writ/forges';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { inRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';

type Commit = { repo: string; sha: string };
type CheckRun = { id: number; name: string; app?: { slug: string } | null; check_suite?: { id: number } | null };
type WorkflowRun = { id: number; workflow_id: number; event: string; check_suite_id: number };
type CommitStatus = { context: string; state: string; target_url: string | null };

const NO_CHECKS =
  'A fine-grained token may be unable to read check runs. Use a classic token or a GitHub App with "Checks: read". ' +
  'Or, if all your checks are Actions workflows or commit statuses, add actions_only=true.';

export async function checksOn(commit: Commit, actionsOnly: boolean | undefined, call: Rest) {
  const runs = actionsOnly
    ? await latestWorkflowRuns(commit, call).catch(ifForbidden('Give the token "Actions: read".'))
    : await latestCheckRuns(commit, call).catch(ifForbidden(NO_CHECKS));
  const reported = await statuses(commit, call).catch(ifForbidden('Give the token "Commit statuses: read".'));
  return [...runs, ...reported.map(asCheck)];
}

/** GitHub gives the latest runs of each check suite, and a workflow has a new suite each time that it is triggered. */
async function latestCheckRuns(commit: Commit, call: Rest): Promise<CheckRun[]> {
  const url = inRepo(commit.repo, 'commits', commit.sha, 'check-runs');
  const runs = await list<CheckRun>(call, url, { items: 'check_runs' });
  if (new Set(runs.map(({ name }) => name)).size === runs.length) return runs;

  // Jobs of two workflows may share a name. Where a job's workflow is not known, no other job replaces it.
  const workflows = await workflowRuns(commit, call).catch((error) => {
    if (hasCode(error, 'forbidden', 'not_found')) return [];
    throw error;
  });
  const triggers = new Map(workflows.map((run) => [run.check_suite_id, triggerOf(run)]));
  const suiteOf = (run: CheckRun) => run.check_suite?.id ?? run.id;
  const checkOf = (run: CheckRun) => {
    const source = run.app?.slug === 'github-actions' ? (triggers.get(suiteOf(run)) ?? suiteOf(run)) : run.app?.slug;
    return `${source}/${run.name}`;
  };
  const latest = latestBy(runs, checkOf);
  return runs.filter((run) => suiteOf(run) === suiteOf(latest.get(checkOf(run)) ?? run));
}

async function latestWorkflowRuns(commit: Commit, call: Rest): Promise<WorkflowRun[]> {
  return [...latestBy(await workflowRuns(commit, call), triggerOf).values()];
}

function workflowRuns({ repo, sha }: Commit, call: Rest): Promise<WorkflowRun[]> {
  return list<WorkflowRun>(call, inRepo(repo, 'actions', 'runs'), { query: { head_sha: sha }, items: 'workflow_runs' });
}

/** A workflow that runs on both `push` and `pull_request` tests two different trees. */
const triggerOf = ({ workflow_id, event }: WorkflowRun) => `${workflow_id} ${event}`;

/** By id, since a run that is still queued has no start time. */
function latestBy<Run extends { id: number }>(runs: readonly Run[], keyOf: (run: Run) => string): Map<string, Run> {
  return new Map(runs.toSorted((a, b) => a.id - b.id).map((run) => [keyOf(run), run]));
}

async function statuses({ repo, sha }: Commit, call: Rest): Promise<CommitStatus[]> {
  try {
    return await list<CommitStatus>(call, inRepo(repo, 'commits', sha, 'status'), { items: 'statuses' });
  } catch (error) {
    if (hasCode(error, 'not_found')) return [];
    throw error;
  }
}

function asCheck({ context, state, target_url }: CommitStatus) {
  const check = { name: context, html_url: target_url };
  if (state === 'pending') return { ...check, status: 'in_progress', conclusion: null };
  return { ...check, status: 'completed', conclusion: state === 'success' ? 'success' : 'failure' };
}

function ifForbidden(hint: string): (error: unknown) => never {
  return (error) => {
    throw hasCode(error, 'forbidden') ? WritError.from({ ...toErrorData(error), hint }) : error;
  };
}
