import { type Actor, withoutLogin } from '@writ/engine-api';
import { judgeOwn } from '../classify/verdict.ts';
import type { Judged } from '../model/action.ts';
import { actorOf, type RunContext, type Step } from '../model/context.ts';
import { noteRun, runNoted } from '../model/notes.ts';
import type { Repo } from '../model/place.ts';
import { containing } from '../operations/contain.ts';
import { withMutex } from './mutex.ts';

const noteOf = ({ url }: Repo) => `repo ${url}` as const;
const fetchingNote = ({ url, ref }: Repo) => `fetching ${JSON.stringify([url, ref])}` as const;
const refsOf = (run: RunContext, repo: Repo) => runNoted(run.state, noteOf(repo)) ?? [];

/** A clone holds one primary for each run, so a run's second ref of one remote needs another. */
export function isApart(run: RunContext, repo: Repo): boolean {
  return refsOf(run, repo).indexOf(repo.ref ?? null) > 0;
}

export function isFetched(run: RunContext, repo: Repo): boolean {
  return refsOf(run, repo).includes(repo.ref ?? null) && runNoted(run.state, fetchingNote(repo)) !== true;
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
  return judgeOwn(containing(run.classifier), { ...asked, actor });
}

/** A run's first use of a remote fetches it, and so is an action. */
export async function fetchFirst<T>(step: Step, repo: Repo | undefined, use: () => Promise<T>): Promise<T> {
  const { run, node, cancel, deadline } = step;
  if (!repo || isFetched(run, repo)) return use();
  let used: Promise<T> | undefined;
  const perform = async () => {
    const refs = [...new Set([...refsOf(run, repo), repo.ref ?? null])];
    noteRun(run, fetchingNote(repo), true);
    noteRun(run, noteOf(repo), refs);
    await run.flush();
    used = use();
    await used;
    noteRun(run, fetchingNote(repo), false);
    return null;
  };
  const approval = () => ({ boundTo: { action: 'git clone', url: repo.url } });
  const action = { ...judgeClone(run, repo.url, actorOf(step)), node, cancel, deadline, approval, perform };
  await withMutex(step, noteOf(repo), async () => isFetched(run, repo) || run.govern(action));
  return used ?? use();
}
