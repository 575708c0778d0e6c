import { toErrorData, WritError } from '@writ/kernel';
import type { Identity, SignIn } from '../../api/access.ts';
import { answer } from '../../api/envelope.ts';
import type { Notice } from '../../api/service.ts';
import type { Service } from '../../api/writ.ts';
import type { Assembly } from '../../assembly/assembly.ts';
import type { createJobCheck } from './identity-tokens.ts';
import { admit } from './roles.ts';
import { SESSION_PREFIX, sessionsOf } from './sessions.ts';
import { type IssuerSettings, issuerSettings } from './settings.ts';
import { holderOf } from './tokens.ts';

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Tells who calls a project's server: the holder of a token, a person who has signed in, or a CI job. */
export function openAccess(
  assembly: Assembly,
  project: string,
  onNotice: (notice: Notice) => void,
): Pick<Service, 'identify' | 'authenticate' | 'signIn' | 'signOut'> {
  const settings = issuerSettings(assembly.ownParts().env);
  const sessions = async () => sessionsOf(await assembly.store(), project);
  let jobCheck: Promise<ReturnType<typeof createJobCheck>> | undefined;
  let lastFault: string | undefined;

  /** The fault quotes the charter, so it is for the server's log and not for a stranger. */
  async function charter() {
    try {
      const { charter: today } = await assembly.project();
      lastFault = undefined;
      return today;
    } catch (thrown) {
      const error = toErrorData(thrown);
      if (error.message !== lastFault) onNotice({ message: 'cannot tell who has access', error });
      lastFault = error.message;
      throw new WritError('unavailable', 'the server cannot read its charter, which says who has access', {
        hint: 'On the server, run: writ config validate',
        retryable: true,
      });
    }
  }

  async function callerOf(token: string): Promise<Identity> {
    if (token.startsWith(SESSION_PREFIX)) {
      const session = await (await sessions()).find(token, settings?.issuer);
      return admit(await charter(), session);
    }
    if (!JWT.test(token)) return holderOf(await assembly.store(), project, token);
    jobCheck ??= import('./identity-tokens.ts').then((loaded) => loaded.createJobCheck());
    return (await jobCheck)(token, (await charter()).access?.workloads ?? []);
  }

  const signInAt = (at: IssuerSettings): SignIn => ({
    issuer: at.issuer,
    begin: ({ callback }) => answer(async () => (await import('./openid.ts')).beginAttempt(at, callback)),
    finish: ({ returnedTo, attempt }) =>
      answer(async () => {
        const all = await sessions();
        await all.refuseRepeat(attempt);
        const person = await (await import('./openid.ts')).finishAttempt(at, new URL(returnedTo), attempt);
        const { name, role } = admit(await charter(), person);
        const session = await all.start(attempt, { ...person, role, issuer: at.issuer });
        onNotice({ message: `${name} signed in as ${role}` });
        return session;
      }),
  });

  return {
    authenticate: (token) => answer(() => callerOf(token)),
    identify: (token) =>
      callerOf(token).catch((error) => {
        if (!['unauthorized', 'forbidden', 'unavailable'].includes(toErrorData(error).code)) throw error;
        return undefined;
      }),
    signIn: settings && signInAt(settings),
    signOut: async (token) => (await sessions()).end(token),
  };
}
