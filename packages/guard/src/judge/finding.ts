import { type Action, judge, stricter, type Verdict } from '@writ/charter';
import type { FoundAction, GuardAction } from '@writ/runtime';
import type { Context } from './context.ts';

export type Decision = GuardAction['decision'];

/** What the guard does with an action that no rule matches. */
export interface Default {
  readonly decision: Decision;
  /** Follows the action's name: `writes to the default branch`. */
  readonly because: string;
  /** What the agent can do in its place. */
  readonly instead?: string;
  /** It is recorded although it passes. */
  readonly recorded?: boolean;
  /** No `allow` rule, and no lasting approval, lifts it. */
  readonly fixed?: boolean;
}

/** One action of a call, with the decision on it. */
export interface Finding extends GuardAction {
  readonly recorded: boolean;
  /** An approval of it can outlast one call. */
  readonly widens: boolean;
  readonly found?: FoundAction | undefined;
}

export type Subject = Pick<GuardAction, 'action' | 'effect' | 'resource'>;

export const ORDINARY: Default = { decision: 'pass', because: 'is ordinary work' };

const RANK = { pass: 0, ask: 1, deny: 2 };

export function strictestOf<T extends { readonly decision: Decision }>(first: T, ...others: readonly T[]): T {
  return others.reduce((a, b) => (RANK[b.decision] > RANK[a.decision] ? b : a), first);
}

/** Puts the rules over a default. `byRules` gives their verdict. */
export function decideOn(
  subject: Subject,
  usual: Default,
  byRules: (how: Pick<Action, 'fallback' | 'rulesOnly'>) => Verdict,
): Finding {
  const { action, resource } = subject;
  const reason = `${action}${resource ? ` on ${resource}` : ''} ${usual.because}`;
  const fallback: Verdict = { decision: usual.decision === 'pass' ? 'allow' : usual.decision, reason };
  // A floor's defaults are about platforms. Only a rule that names ordinary work restricts that.
  const found = byRules(usual.decision === 'pass' && !usual.recorded ? { rulesOnly: true } : { fallback });
  const verdict = found.decision === 'allow' && fallback.decision === 'allow' ? fallback : found;
  const ruled = { ...verdict, decision: verdict.decision === 'allow' ? 'pass' : verdict.decision } as const;
  const own = { decision: usual.decision, reason, approvers: undefined };
  const final = usual.fixed ? strictestOf<typeof own | typeof ruled>(ruled, own) : ruled;
  const { decision, approvers } = final;
  return {
    ...subject,
    decision,
    reason: final.reason,
    approvers,
    instead: decision !== 'pass' && final.reason.startsWith(reason) ? usual.instead : undefined,
    recorded: usual.recorded || usual.decision !== 'pass',
    widens:
      decision === 'ask' && !usual.fixed && byRules({ fallback: { decision: 'allow', reason } }).decision === 'allow',
  };
}

/** For an action that is no command of a line. */
export function decideByName({ classifier, user }: Context, subject: Subject, usual: Default): Finding {
  const { action: name, effect, resource } = subject;
  const action = { name, effect, resource, actor: 'agent', capability: '', by: user } as const;
  return decideOn(subject, usual, (how) =>
    classifier.policies.map((policy) => judge(policy, { ...action, ...how })).reduce(stricter),
  );
}

export function shownAction({ recorded, widens, found, ...action }: Finding): GuardAction {
  return action;
}
