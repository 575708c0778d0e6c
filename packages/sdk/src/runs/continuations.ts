import type { RunSummary, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/* A run that `writ continue` starts works in the worktrees of an earlier one. Only one of such a family may go at a time. */

const COLLECTION = 'continuations';

/** `trees` is the run that made the worktrees, and `step` is the agent step of that run from which it descends. */
export type Descent = { readonly trees: string; readonly step: string };
type Member = RunSummary & Partial<Descent>;

/** Call it before the run starts. A record whose run never did is passed over. */
export async function noteContinuation(store: Store, run: string, descent: Descent): Promise<void> {
  await store.records(COLLECTION).put(`of/${run}`, descent);
  await store.records(COLLECTION).put(`in/${descent.trees}/${run}`, { ...descent, run });
}

export async function descentOf(store: Store, run: string): Promise<Descent | undefined> {
  return (await store.records(COLLECTION).get(`of/${run}`)) as Descent | undefined;
}

/** The runs that share worktrees with this one, itself included, oldest first. */
export async function familyOf(store: Store, run: string): Promise<Member[]> {
  const trees = (await descentOf(store, run))?.trees ?? run;
  const later = (await store.records(COLLECTION).list(`in/${trees}/`)).map(
    ({ value }) => value as Descent & { run: string },
  );
  const members: Member[] = [];
  for (const { run: id, ...descent } of [{ run: trees }, ...later]) {
    const [summary] = await store.runs({ idPrefix: id, limit: 1 });
    if (summary) members.push({ ...summary, ...descent });
  }
  return members.sort((a, b) => a.startedAt - b.startedAt);
}

/** Throws if an ended run would be taken up again while another has its worktrees. */
export async function refuseSharedTrees(store: Store, { id, endedAt }: RunSummary): Promise<void> {
  const other = endedAt !== undefined && (await familyOf(store, id)).find((each) => each.endedAt === undefined);
  if (!other || other.id === id) return;
  throw new WritError('conflict', `run ${other.id} works in the same worktrees as ${id}, and is ${other.status}`, {
    hint: `Let it end, or stop it with: writ cancel ${other.id}`,
  });
}
