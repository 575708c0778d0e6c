import { judge } from '@writ/charter';
import { withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { loadCredentials, type Parts } from '@writ/runtime';
import type { PlanRequest } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { callerName } from '../runs/session.ts';

/** Lends `use` a checkout of the commit that the request names, if it names one. */
export async function withCommit<T>(
  assembly: Assembly,
  request: PlanRequest,
  signal: AbortSignal | undefined,
  use: (checkedOut: Parts['checkedOut']) => Promise<T>,
): Promise<T> {
  const { repo: url, ref, actor = 'person', groups } = request;
  if (url === undefined) {
    if (ref === undefined) return use(undefined);
    throw new WritError('invalid', '"ref" goes only with "repo"', { hint: 'Name the repository that has it.' });
  }
  if (/^https?:\/\/[^/]*@/i.test(url)) {
    throw new WritError('invalid', "the repository's address holds a login, which the run would record", {
      hint: "Leave it out. Git gets the login, or the forge's token, of the machine that runs it.",
    });
  }
  const { charter, parts } = await assembly.project();
  // The run's own fetch is judged and recorded as any other. This one only reads, and comes before there is a run to wait.
  const resource = withoutLogin(url);
  const capability = 'capability' in request ? request.capability : '';
  const asker = { actor, by: callerName(assembly, request), groups, now: parts.clock.now(), capability };
  const fetch = { name: 'git clone', effect: 'write', resource, params: { url: resource } } as const;
  const { decision, reason, hint } = judge(charter.policy, { ...asker, ...fetch });
  if (decision === 'deny' || (decision === 'ask' && actor === 'agent'))
    throw new WritError('denied', `policy does not allow git clone ${resource}: ${reason}`, { hint });

  const { visit } = await parts.workspaces((await loadCredentials(parts, charter)).gitLogins);
  if (!visit) throw new WritError('invalid', 'these workspaces cannot fetch a commit');
  const asked = { project: charter.project, repo: { url, ref }, signal: signal ?? assembly.closing };
  return visit(asked, (checkout) => use({ url, ...checkout }));
}
