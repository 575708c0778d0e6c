import { withoutLogin } from '@writ/engine-api';
import type { Action } from '../model/action.ts';
import type { Run } from '../model/context.ts';
import type { TrialDiff } from '../model/plan-view.ts';
import { knownLater } from '../model/state/later.ts';
import { keptTrees } from '../placement/kept.ts';
import { cutPatch } from '../placement/patch.ts';
import { workspaceOf } from '../placement/workspace.ts';

/** What Writ itself does to its worktrees. */
const OWN_ACTIONS = ['git clone', 'land'];

/** Whatever a worker asks for, a plan's lifecycle takes only reads, and allowed work that stays in a worktree. */
export function confineToWorktrees(run: Run): void {
  const { govern } = run;
  const mayPass = ({ record, verdict, contained }: Action) =>
    verdict.decision === 'deny' ||
    (verdict.decision === 'allow' && (record.effect === 'read' || contained || OWN_ACTIONS.includes(record.action)));
  run.govern = (action) => (mayPass(action) ? govern(action) : Promise.reject(knownLater()));
}

/** What a trial has changed in each primary, and in each lane that it did not land. */
export async function diffsOf(run: Run): Promise<TrialDiff[]> {
  const trees = keptTrees(run.state).filter(({ tree, landed, commit, pending }) =>
    tree.kind === 'lane' ? pending || !landed || landed !== commit : tree.kind === 'primary',
  );
  const diffs: TrialDiff[] = [];
  for (const { tree, repo, draft } of trees) {
    const workspace = await workspaceOf(run, repo);
    const base = await workspace.base(tree);
    // With a draft, that is what would be sent, whatever a check has left beside it.
    const patch = base && draft !== null && (await workspace.diff(base, draft ?? (await workspace.stamp(tree)).tree));
    const where = { repo: repo ? withoutLogin(repo.url) : null, lane: 'lane' in tree ? tree.lane : null };
    if (patch) diffs.push({ ...where, patch: cutPatch(run, patch).text });
  }
  return diffs.sort((a, b) => `${a.repo} ${a.lane}`.localeCompare(`${b.repo} ${b.lane}`, 'en'));
}
