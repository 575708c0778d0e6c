import type { CapabilityDescription, PlannedStep } from '@writ/sdk';
import { Changes } from '../parts/diff.tsx';
import { Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Params } from '../parts/text.tsx';

/** A step as written, or with all that a plan has found out about it. */
type Step = (CapabilityDescription['steps'][number] | PlannedStep) & Partial<Omit<PlannedStep, 'effect'>>;

const STATES: Partial<Record<PlannedStep['state'], string>> = {
  later: 'known later',
  unchanged: 'no change',
  skipped: 'skipped',
  failed: 'failed',
};

export function Plan({ steps }: { steps: readonly Step[] }) {
  return (
    <ol className="list">
      {steps.map((step) => (
        <li key={step.path} className="stack planned-step" style={{ paddingLeft: 16 + step.depth * 20 }}>
          <div className="row">
            <code className="grow">{step.label}</code>
            <Badge>{step.state && STATES[step.state]}</Badge>
            <Badge>{step.raw ? 'raw' : null}</Badge>
            <Badge>{step.undo === null ? 'no undo' : null}</Badge>
            <Badge>{step.transport}</Badge>
            <Badge>{step.effect}</Badge>
            <Badge>{step.mayBe ? `may_${step.mayBe}` : step.verdict}</Badge>
          </div>
          {step.decisions && <p className="quiet small">{step.decisions.join('\n')}</p>}
          {step.state === 'planned' && step.params && !step.changes && <Params of={step.params} />}
          <Changes of={step.changes} />
          {step.state === 'failed' && <Problem error={step.error} />}
        </li>
      ))}
    </ol>
  );
}
