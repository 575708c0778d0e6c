import { canonicalJson, type Json } from '@writ/kernel';
import type { Approval, Judged } from '../model/action.ts';
import { mustBeExact, type WriteAhead } from '../model/ahead.ts';
import type { Run } from '../model/context.ts';
import { answersTo, countsFor } from '../model/state/answers.ts';
import { shownPath } from '../model/state/paths.ts';

type Asked = Judged & Pick<Approval, 'boundTo'> & { readonly step: string; readonly digest: string };

/** Answers for each person who approved a plan that showed this action. That uses the write up. */
export function answerFromPlans(run: Run, asked: Asked): void {
  const { state } = run;
  const { step, digest, verdict } = asked;
  for (const { answer, unused } of state.planApprovals.values()) {
    const hasAnswered = answersTo(state, digest).some(({ by, kind }) => by === answer.by || kind !== 'approve');
    if (hasAnswered || !countsFor(state, verdict.approvers, answer)) continue;
    const [write] = unused.entries().find(([, shown]) => isShownBy(shown, asked)) ?? [];
    if (write === undefined) continue;
    const { by, groups, plan } = answer;
    run.record({ type: 'step.answered', step, answer: { kind: 'approve', digest, by, groups, plan, write } });
  }
}

function isShownBy(shown: WriteAhead, { step, record, boundTo }: Asked): boolean {
  const same = (a: unknown, b: unknown) => canonicalJson((a ?? null) as Json) === canonicalJson((b ?? null) as Json);
  const isComplete = shown.knownLater.length === 0;
  return (
    shown.step === shownPath(step) &&
    (['action', 'effect'] as const).every((field) => shown[field] === record[field]) &&
    // A push of HEAD is shown by its parameters alone while earlier steps may still switch the branch.
    (shown.resource === record.resource || (shown.resource === undefined && isComplete)) &&
    Object.keys({ ...shown.params, ...(isComplete && record.params) }).every((name) =>
      same(shown.params[name], record.params[name]),
    ) &&
    same(shown.endpoint, boundTo.endpoint) &&
    same(shown.files, boundTo.files) &&
    (same(shown.pinned, boundTo.pinned) || (shown.pinned === undefined && !mustBeExact(shown)))
  );
}
