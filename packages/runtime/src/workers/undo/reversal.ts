import type { Reversal } from '@writ/engine-api';
import { canonicalJson, toErrorData } from '@writ/kernel';
import { routedNames } from '../../classify/route.ts';
import { verdictOn } from '../../classify/verdict.ts';
import type { Action, Judged, Prober } from '../../model/action.ts';
import type { Step } from '../../model/context.ts';
import { actorOf } from '../../model/context.ts';
import type { Write } from '../../model/state/state.ts';
import { actionKey } from '../../operations/resolve.ts';
import type { Inspector } from './inspector.ts';

export type Ready = Extract<Reversal, { state: 'ready' }>;

/** One write that a step takes back. In a `rollback` it is the step's own run's. */
export type Undoing = {
  readonly step: Step;
  readonly write: Write;
  readonly inspector: Inspector;
  readonly isRollback: boolean;
};

export const reversalKey = ({ step, write }: Pick<Undoing, 'step' | 'write'>, subject: string): string =>
  actionKey(step, `undo ${write.key} ${subject}`);

/** A rollback is judged as its write was: for that actor, and at that time. */
export function judgeReversal({ step, write, inspector, isRollback }: Undoing, { subject, action }: Ready): Judged {
  const { classifier } = step.run;
  const { provider } = inspector;
  const { intent } = write;
  const { effect, resource = intent.resource } = action;
  const actor = isRollback ? intent.actor : actorOf(step);
  const name = `${provider ?? intent.operation} ${action.operation}`;
  const words = [action.operation, ...(action.aliases ?? [])];
  const verdict = provider
    ? verdictOn(classifier, {
        name,
        aliases: [
          ...words.slice(1).map((each) => `${provider} ${each}`),
          ...routedNames(classifier.providers, provider, words),
        ],
        effect,
        resource,
        actor,
        params: intent.params,
        ...(isRollback && { now: intent.at }),
      })
    : ({ decision: 'allow', reason: '' } as const);
  const { transport, surface } = intent;
  const operation = `undo ${intent.operation}`;
  const asked = { operation, action: name, transport, effect, resource, params: { subject }, actor, surface };
  return { verdict, record: { ...asked, verdict: verdict.decision } };
}

/** A reversal, in the terms of the lifecycle. */
export function reversalAction(undoing: Undoing, { record, verdict }: Judged, perform: Ready['perform']): Action {
  const { step, write, inspector, isRollback } = undoing;
  const subject = String(record.params.subject);
  const key = reversalKey(undoing, subject);
  return {
    node: step.node,
    cancel: step.cancel,
    deadline: step.deadline,
    record,
    verdict,
    key,
    reverses: write.key,
    approvedBy: isRollback ? approverOfWrite(undoing, verdict) : undefined,
    recovery: proberOf(inspector, subject),
    approval: () => ({ boundTo: { key, action: record.action }, show: () => ({ ...record, key }) }),
    perform: () => perform().then(() => null),
  };
}

/** Approving a write approves its undo, unless a rule wants other people for that than it did for the write. */
function approverOfWrite({ step, write }: Undoing, { approvers }: Judged['verdict']): string | undefined {
  const { action: name, effect, resource, actor, params, at: now, approvedBy } = write.intent;
  const asked = verdictOn(step.run.classifier, { name, effect, resource, actor, params, now }).approvers ?? [];
  const wasAsked = (wanted: unknown) => asked.some((each) => canonicalJson(each) === canonicalJson(wanted));
  return !approvers || approvers.every(wasAsked) ? approvedBy : undefined;
}

function proberOf({ inspect, rejectsDuplicates, settleMs }: Inspector, subject: string): Prober {
  const find: Prober['find'] = async () => {
    try {
      const found = (await inspect()).find((each) => each.subject === subject);
      if (found?.state === 'left') return { state: 'unclear', reason: found.reason };
      return found?.state === 'ready' ? { state: 'absent' } : { state: 'landed', output: null };
    } catch (error) {
      return { state: 'unclear', reason: `asking failed: ${toErrorData(error).message}` };
    }
  };
  return { find, rejectsDuplicates, settleMs };
}
