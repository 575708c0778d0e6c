import type { WaitView } from '@writ/sdk';
import { Changes, Patch } from '../parts/diff.tsx';
import { Badge } from '../parts/status.tsx';
import { Params, Part, Value, visible } from '../parts/text.tsx';

type Sent = NonNullable<WaitView['write']>;

/** Exactly what a step would send. */
export function Write({ of: write }: { of: Sent }) {
  const facts = [
    write.resources?.join(', ') ?? write.resource,
    write.endpoint,
    write.actor === 'agent' && 'asked by an agent',
  ];
  return (
    <>
      <div className="row">
        <code className="action">{write.action}</code>
        <Badge>{write.effect}</Badge>
        <Badge>{write.transport}</Badge>
        <span className="quiet">{visible(facts.filter(Boolean).join(' · '))}</span>
      </div>
      <Params of={toShow(write)} />
      {Object.entries(write.details ?? {}).map(([heading, lines]) => (
        <Part key={heading} title={heading}>
          <Value label={heading} value={lines.join('\n') || 'none'} />
        </Part>
      ))}
      <Changes of={write.changes} />
      {write.undo && <p className="quiet small">Its undo {write.undo}.</p>}
    </>
  );
}

/** A new text is shown once, as its diff. */
function toShow({ params, pinned, changes = [] }: Sent) {
  const rest = Object.entries(params).filter(
    ([, value]) => !changes.some(({ after }) => after !== null && after === value),
  );
  return { ...Object.fromEntries(rest), ...pinned };
}

/** The work that an `approve` step after a `land` is about. */
export function Landed({ of }: { of: NonNullable<WaitView['landed']> }) {
  return of.map(({ repo, branch, commit, diff, whole, summaries }) => (
    <div key={`${repo} ${commit}`} className="stack">
      <code className="quiet">{[repo, branch, commit.slice(0, 12)].filter(Boolean).join(' ')}</code>
      {summaries.map(({ step, agent, text }) => (
        <Part key={step} title={`What ${agent} reports of step ${step}`}>
          <p>{visible(text)}</p>
        </Part>
      ))}
      <Patch text={diff} />
      {whole && <p className="notice warn">This diff is cut short. The run's Changes has all of it.</p>}
    </div>
  ));
}
