import type { AuditReport, ShownEvent } from '@writ/sdk';
import { address } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { Link } from '../frame/navigation.tsx';
import { Ago } from '../parts/format.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Facts, visible } from '../parts/text.tsx';

export function AuditPage() {
  const { data: report, error, reload } = useData<AuditReport>(address(['audit', 'verify']));
  const tail = useData<{ events: ShownEvent[] }>(address(['audit', 'tail'], { limit: 50 }), { everyMs: 5000 });
  return (
    <>
      <Heading title="Audit">
        {report && <Badge>{report.problems.length === 0 ? 'intact' : 'damaged'}</Badge>}
        <button type="button" className="end" onClick={reload}>
          Verify again
        </button>
      </Heading>
      {!report && <Loading error={error} />}
      {report && (
        <section className="card stack" aria-label="Verification">
          <Problem error={error && { ...error, message: report.problems.join('\n') || error.message }} />
          <Facts
            of={{
              runs: report.runs.toLocaleString(),
              events: report.events.toLocaleString(),
              head: report.head && <code>{report.head}</code>,
            }}
          />
          <p className="quiet small">
            Keep the head elsewhere. Only against it does <code>writ audit verify --head HEAD</code> show a record that
            was cut short or rewritten whole.
          </p>
        </section>
      )}
      <h2>Latest</h2>
      <Problem error={tail.error} />
      <ol className="list">
        {tail.data?.events.toReversed().map((event) => {
          const [text, outcome] = describe(event);
          return (
            <li key={`${event.run} ${event.seq}`}>
              <Link href={event.type.startsWith('guard.') ? '/audit' : `/runs/${event.run}`}>
                <code className="quiet roomy">{event.run.slice(0, 6)}</code>
                <span className="grow">{visible(text)}</span>
                <Badge>{outcome}</Badge>
                <span className="quiet time">
                  <Ago at={event.at} />
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </>
  );
}

function describe(event: ShownEvent): [text: string, outcome?: string] {
  switch (event.type) {
    case 'run.started':
      return [`${event.by ?? event.actor} started ${event.capability}`];
    case 'run.ended':
      return ['The run ended', event.status];
    case 'action.began':
      return [
        `${event.action} ${event.resources?.join(', ') ?? event.resource ?? ''}${event.approvedBy ? `, approved by ${event.approvedBy}` : ''}`,
        event.effect,
      ];
    case 'action.denied':
      return [event.reason, 'deny'];
    case 'action.ended':
      return [`${event.operation} ended`, event.outcome];
    case 'step.answered':
      return [`${event.answer.by} answered step ${event.step}`, event.answer.kind];
    case 'guard.judged':
      return [`${event.agent} called ${event.call}`, event.decision];
    case 'guard.approved':
    case 'guard.rejected':
      return [`${event.by} answered the guard`, event.type === 'guard.approved' ? 'approve' : 'reject'];
    case 'guard.reported':
      return [`The agent's call ${event.outcome}`, 'reported'];
    case 'guard.undone':
      return [`${event.by} restored what the guard had saved`];
    case 'run.resumed':
      return ['The run went on'];
    default:
      return ['The run stopped', event.type.replace('run.', '')];
  }
}
