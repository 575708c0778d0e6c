import { type Action, judge, judgePath, stricter, type Verdict } from '@writ/charter';
import { WritError } from '@writ/kernel';
import { realPath } from '@writ/kernel/internal';
import type { Classifier, Judged } from '../model/action.ts';
import type { ActionRecord } from '../model/events.ts';

/** The strictest of the policies decides. */
export function verdictOn({ policies, capability, asker }: Classifier, action: Omit<Action, 'capability'>): Verdict {
  return policies.map((policy) => judge(policy, { ...asker?.(action.actor), ...action, capability })).reduce(stricter);
}

/** Judges something that Writ does itself and that no provider declares, such as starting an agent. */
export function judgeOwn(classifier: Classifier, asked: Omit<ActionRecord, 'transport' | 'verdict'>): Judged {
  const { action: name, effect, resource, actor, params } = asked;
  const verdict = verdictOn(classifier, { name, effect, resource, actor, params });
  return { verdict, record: { ...asked, transport: 'command', verdict: verdict.decision } };
}

export function pathVerdict(classifier: Classifier, surface: string, path: string, access: 'read' | 'write'): Verdict {
  const question = { path, access, surface, reserved: [realPath(classifier.home)] };
  return classifier.policies.map((policy) => judgePath(policy, question)).reduce(stricter);
}

export function denial(what: string, { reason, hint }: Verdict): WritError {
  return new WritError('denied', reason.startsWith(what) ? reason : `policy denies ${what}: ${reason}`, { hint });
}
