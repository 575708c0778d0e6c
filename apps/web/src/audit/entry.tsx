import type { AuditEntry } from '@writ/sdk';
import { When } from '../parts/format.tsx';
import { Link, runHref } from '../parts/navigation.tsx';
import { Badge } from '../parts/status.tsx';
import { visible } from '../parts/text.tsx';

export function Entry(entry: AuditEntry) {
  const { at, run, source, capability, step, action, operation, resources, by, agent, reason } = entry;
  const facts = [
    source === 'guard' ? `the guard judged ${agent}${by ? `, run by ${by}` : ''}` : capability,
    source === 'run' && by && `started by ${by}`,
    source === 'run' && entry.actor === 'agent' && 'asked by an agent',
    entry.approvedBy && `approved by ${entry.approvedBy}`,
    entry.signedOffBy.length > 0 && `signed off by ${entry.signedOffBy.join(', ')}`,
    entry.rejectedBy && `rejected by ${entry.rejectedBy}`,
    entry.overriddenBy && `overridden by ${entry.overriddenBy}`,
    entry.commit && `at commit ${entry.commit.slice(0, 7)}`,
  ];
  const content = (
    <>
      <span className="quiet small date">
        <When at={at} />
      </span>
      <span className="grow">
        <span>
          <code className="action">{visible(action)}</code> {visible(resources.join(', '))}
        </span>
        {source === 'guard' && operation !== action && <code className="quiet">{visible(operation)}</code>}
        <span className="quiet small">{visible(facts.filter(Boolean).join(' · '))}</span>
        {reason && <span className="small">{visible(reason)}</span>}
      </span>
      <span className="row">
        <Badge>{entry.effect}</Badge>
        <Badge>{entry.decision}</Badge>
        <Badge>{entry.outcome}</Badge>
        <Badge>{entry.reported ? 'reported' : null}</Badge>
      </span>
    </>
  );
  // An entry of the guard is no run, and has no page.
  return (
    <li>
      {source === 'guard' ? (
        <div className="entry">{content}</div>
      ) : (
        <Link className="entry" href={runHref(run, step)}>
          {content}
        </Link>
      )}
    </li>
  );
}
