import type { RunSummary, Store } from '@writ/engine-api';
import type { BranchView } from '@writ/runtime';

/* A run's journal is closed by the time that `gc` takes its branches away, so where they went is kept beside it. */

/** A run that is resumed gets its branches back, and ends at another time. */
const keyOf = ({ id, endedAt }: RunSummary, branch: string) => `${id} ${endedAt} ${branch}`;

export function noteSaved(store: Store, run: RunSummary, branch: string, ref: string): Promise<void> {
  return store.records('saved').put(keyOf(run, branch), ref);
}

/** Names the saved ref in place of each branch that is gone. A primary that holds a result is never taken. */
export function afterCleanUp(store: Store, run: RunSummary, branches: readonly BranchView[]): Promise<BranchView[]> {
  return Promise.all(
    branches.map(async (each) => {
      const ref = each.surface !== 'primary' && (await store.records('saved').get(keyOf(run, each.branch)));
      return typeof ref === 'string' ? { ...each, branch: ref, take: each.take.replace(each.branch, ref) } : each;
    }),
  );
}
