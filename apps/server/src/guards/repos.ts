import { type Identity, WritError } from '@writ/sdk';
import { matchesResource } from '@writ/sdk/internal';
import { titleOf } from './access.ts';

/** What could lead an address out of the folder or the host that a pattern names. */
const DETOUR = /\.\.|[%?#\\\s]/;

/** Keeps a job to the repositories that its workload lists. */
export function demandRepo(identity: Identity, repo: string): void {
  const repos = identity.workload?.repos;
  if (!repos || (!DETOUR.test(repo) && repos.some((each) => matchesResource(bare(each), bare(repo))))) return;
  throw new WritError('forbidden', `${titleOf(identity)} may not run on that repository`, {
    hint: `Its workload's "repos" are: ${repos.join(', ') || 'none'}.`,
  });
}

const bare = (url: string) => url.replace(/(\.git)?\/?$/, '');
