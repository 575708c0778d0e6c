import { withoutLogin } from '@writ/engine-api';
import { actorOf, type Run, type Step } from '../drive/run.ts';
import { approverOf } from '../lifecycle/approval.ts';
import { denial, describeAction, verdictOn } from '../lifecycle/judge.ts';
import type { Repo } from './target.ts';

const ACTION = 'git clone';
const noteOf = ({ url }: Repo) => `repo ${url}`;
const refsOf = (run: Run, repo: Repo) => (run.state.notes.get(noteOf(repo)) ?? []) as readonly (string | null)[];

/** A clone holds one primary for each run, so a run's second ref of one remote needs another. */
export function isApart(run: Run, repo: Repo): boolean {
  return refsOf(run, repo).indexOf(repo.ref ?? null) > 0;
}

/** Asks policy before a run first fetches a remote. */
export async function admit(step: Step, repo: Repo | undefined): Promise<void> {
  const { run, node } = step;
  if (!repo || refsOf(run, repo).includes(repo.ref ?? null)) return;
  const resource = withoutLogin(repo.url);
  const asked = { effect: 'write', resource, actor: actorOf(step), params: { url: resource } } as const;
  const verdict = verdictOn(run, { name: ACTION, ...asked });
  const record = {
    operation: 'repo',
    action: ACTION,
    transport: 'command',
    verdict: verdict.decision,
    ...asked,
  } as const;
  if (verdict.decision === 'deny') {
    run.record({ type: 'action.denied', step: node.path, ...record, reason: verdict.reason });
    throw denial(describeAction(record), verdict);
  }
  const approval = { action: ACTION, resource, reason: verdict.reason, boundTo: { action: ACTION, url: repo.url } };
  const approvedBy = verdict.decision === 'ask' ? approverOf(run, approval) : undefined;
  run.record({ type: 'action.began', step: node.path, ...record, approvedBy });
  run.record({ type: 'run.noted', name: noteOf(repo), value: [...refsOf(run, repo), repo.ref ?? null] });
  await run.flush({ sync: true });
}
