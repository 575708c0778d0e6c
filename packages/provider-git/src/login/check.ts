import { type LoginCheck, type LoginNeed, type ProviderHost, withoutLogin } from '@writ/engine-api';
import { emptyPush, httpOrigin } from '@writ/engine-api/internal';
import { hasCode, WritError } from '@writ/kernel';
import { location } from '../names.ts';
import { pushUrl } from '../program/remote.ts';
import { type Caller, fetchUrl, git, tryGit } from '../program/run.ts';
import { userSettings } from '../program/variables.ts';

/** The parameter that names the remote, for each operation that reaches one. */
const REMOTE_PARAMS: Readonly<Record<string, string>> = { push: 'remote', fetch: 'remote', clone: 'url' };

export const loginCheck: LoginCheck = {
  attempt: (host, need) => (need ? tryAhead(callerOf(host), need) : tryOrigin(callerOf(host))),
  setUpBy: /credential|set-url|insteadof|extraheader|setup-git|auth\W+login|netrc|gitconfig/i,
};

async function tryOrigin(caller: Caller): Promise<string | undefined> {
  if ((await tryGit(caller, ['remote', 'get-url', 'origin'])).exitCode !== 0) return undefined;
  const url = await fetchUrl(caller, 'origin');
  try {
    await tryFetch(caller, url);
    await tryPush(caller, await pushUrl(caller, 'origin'));
  } catch (error) {
    if (!(error instanceof WritError) || error.data.hint) throw error;
    const hint = 'Check the network and your access, or correct the address with: git remote set-url origin URL';
    throw WritError.from({ ...error.data, hint });
  }
  return `can fetch from and push to ${withoutLogin(url)}`;
}

/** Only over HTTP: an SSH key may want a touch or a passphrase for each use. */
async function tryAhead(caller: Caller, need: LoginNeed): Promise<string | undefined> {
  const remote = remoteOf(need);
  if (remote === undefined) return undefined;
  const pushes = need.operation?.name === 'push' && (await tryGit(caller, ['rev-parse', '--git-dir'])).exitCode === 0;
  const url = await (pushes ? pushUrl : fetchUrl)(caller, remote);
  if (!httpOrigin(url)) return undefined;
  await (pushes ? tryPush : tryFetch)(caller, url);
  return `can ${pushes ? 'push to' : 'fetch from'} ${withoutLogin(url)}`;
}

/** The name or address that a step will reach, if that is known and may be contacted now. */
function remoteOf({ repo, operation, needsApproval }: LoginNeed): string | undefined {
  if (!operation) return location.safeParse(repo).data;
  const param = REMOTE_PARAMS[operation.name];
  if (!param || operation.awaited.includes(param)) return undefined;
  const remote = location.safeParse(operation.params[param] ?? 'origin').data;
  if (remote === undefined || /[/:]/.test(remote)) return needsApproval ? undefined : remote;
  // Writ's own clone has no other remote.
  return repo === undefined ? remote : remote === 'origin' ? location.safeParse(repo).data : undefined;
}

async function tryFetch(caller: Caller, url: string): Promise<void> {
  await git(caller, ['ls-remote', '--', url, 'HEAD'], { remote: url });
}

/** Anybody may read a public repository, so only a push shows whether there is a login. */
async function tryPush(caller: Caller, url: string): Promise<void> {
  await git(caller, emptyPush(url), { remote: url }).catch((error) => {
    // What git says to an empty repository, once it has been let in.
    if (!hasCode(error, 'exit_status', 'network') || !error.message.includes('No refs in common')) throw error;
  });
}

function callerOf({ env, run, gitLogins }: ProviderHost): Caller {
  return {
    gitLogins,
    // Neither check takes a lock.
    sleep: async () => {},
    async call(request) {
      const reply = await run(request.argv, { ...userSettings(env), ...request.env });
      if (reply) return reply;
      throw new WritError('program_missing', 'git is not installed', {
        hint: 'Install git, or add its folder to PATH.',
      });
    },
  };
}
