import type { AnswerView, WaitView } from '@writ/sdk';
import { When } from '../parts/format.tsx';
import { visible } from '../parts/text.tsx';

const SAID: Record<AnswerView['kind'], string> = {
  approve: 'Approved',
  reject: 'Rejected',
  done: 'Settled as done',
  retry: 'Sent to be tried again',
  fail: 'Given up',
};
const MOST_SHOWN = 20;

/** Who said what, and when. With `withSteps`, also to which step. */
export function Answers({ of, withSteps }: { of: readonly AnswerView[]; withSteps?: boolean }) {
  return (
    <ul className="lines">
      {of.length > MOST_SHOWN && (
        <li className="quiet small">{(of.length - MOST_SHOWN).toLocaleString()} earlier answers are on their steps.</li>
      )}
      {of.slice(-MOST_SHOWN).map(({ step, stepName, reason, kind, by, note, withPlan, answeredAt }) => (
        <li key={`${step} ${by} ${answeredAt}`} className={kind === 'reject' ? 'bad toned' : undefined}>
          {withSteps && <span className="quiet">Step {visible(stepName ?? step)}: </span>}
          {reason === 'host' || reason === 'question' ? 'Answered' : SAID[kind]} by {visible(by)}
          {withPlan && ', with the plan'}
          {note && `: ${visible(note)}`}{' '}
          <span className="quiet small">
            <When at={answeredAt} />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** For each rule: who has approved, and who still must. */
export function Approvers({ of }: { of: NonNullable<WaitView['approvers']> }) {
  const lines = of.map(({ from, count, missing, approvedBy, awaited = [], selfApprove }) => {
    const sofar = `${count - missing} of ${count} approved${approvedBy.length > 0 ? `: ${approvedBy.join(', ')}` : ''}.`;
    if (missing === 0) return sofar;
    const who = awaited.length > 0 ? awaited : from;
    const needs = `Still needs ${missing}${who ? ` of ${who.join(', ')}` : ' more'}.`;
    return `${sofar} ${needs}${selfApprove ? '' : " The run's starter does not count."}`;
  });
  return <p className="notice warn">{visible(lines.join('\n'))}</p>;
}
