import type { Actor } from '@writ/engine-api';
import { withoutLogin } from '@writ/engine-api';
import { judgeOwn } from '../classify/verdict.ts';
import type { Judged } from '../model/action.ts';
import { actorOf, type RunContext, type Step } from '../model/context.ts';
import type { Repo } from '../model/place.ts';
import { withMutex } from './mutex.ts';

const noteOf = ({ url }: Repo) => `repo ${url}`;
const fetchingNote = ({ url, ref }: Repo) => `fetching ${JSON.stringify([url, ref])}`;
const refsOf = (run: RunContext, repo: Repo) => (run.state.notes.get(noteOf(repo)) ?? []) as readonly (string | null)[];

/** A clone holds one primary for each run, so a run's second ref of one remote needs another. */
export function isApart(run: RunContext, repo: Repo): boolean {
  return refsOf(run, repo).indexOf(repo.ref ?? null) > 0;
}

export function isFetched(run: RunContext, repo: Repo): boolean {
  return refsOf(run, repo).includes(repo.ref ?? null) && run.state.notes.get(fetchingNote(repo)) !== true;
}

export function judgeClone(run: RunContext, url: string, actor: Actor): Judged {
  const resource = withoutLogin(url);
  const asked = {
    operation: 'repo',
    action: 'git clone',
    effect: 'write',
    resource,
    params: { url: resource },
  } as const;
  return judgeOwn(run.classifier, { ...asked, actor });
}

/** A run's first use of a remote fetches it, and so is an action. */
export async function fetchFirst<T>(step: Step, repo: Repo | undefined, use: () => Promise<T>): Promise<T> {
  const { run, node, cancel, deadline } = step;
  if (!repo || isFetched(run, repo)) return use();
  let used: Promise<T> | undefined;
  const perform = async () => {
    const refs = [...new Set([...refsOf(run, repo), repo.ref ?? null])];
    run.record({ type: 'run.noted', name: fetchingNote(repo), value: true });
    run.record({ type: 'run.noted', name: noteOf(repo), value: refs });
    await run.flush();
    used = use();
    await used;
    run.record({ type: 'run.noted', name: fetchingNote(repo), value: false });
    return null;
  };
  const approval = () => ({ boundTo: { action: 'git clone', url: repo.url } });
  const action = { ...judgeClone(run, repo.url, actorOf(step)), node, cancel, deadline, approval, perform };
  await withMutex(step, noteOf(repo), async () => isFetched(run, repo) || run.govern(action));
  return used ?? use();
}
