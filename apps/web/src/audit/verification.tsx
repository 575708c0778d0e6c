import type { AuditReport, Envelope } from '@writ/sdk';
import { address, get } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { Heading } from '../frame/heading.tsx';
import { When } from '../parts/format.tsx';
import { Loading, Problem } from '../parts/notice.tsx';
import { Badge } from '../parts/status.tsx';
import { Facts, Value } from '../parts/text.tsx';

type Checked = AuditReport & { readonly checkedAt: number };

async function load(url: string, signal: AbortSignal): Promise<Envelope<Checked>> {
  const reply = await get<AuditReport>(url, signal);
  if (!reply.data) return reply as Envelope<Checked>;
  return { ...reply, ok: true, error: null, data: { ...reply.data, checkedAt: Date.now() } };
}

/** Whether the record verified, and when. A verdict says nothing of the time since. */
export function Verification() {
  const { data: report, error, reload } = useData(address(['audit', 'verify']), { load });
  return (
    <>
      <Heading title="Audit">
        {report && (
          <span className="quiet" role="status">
            <Badge>{report.problems.length === 0 ? 'intact' : 'damaged'}</Badge> checked <When at={report.checkedAt} />
          </span>
        )}
        <button type="button" className="end" onClick={reload}>
          Verify again
        </button>
      </Heading>
      {report ? <Problem error={error} /> : <Loading error={error} />}
      {report && (
        <section className="card stack" aria-label="Verification">
          {report.problems.length > 0 && (
            <div className="notice bad" role="alert">
              <Value label="Problems" value={report.problems.join('\n')} />
            </div>
          )}
          <Facts
            of={{
              holds: `${report.runs.toLocaleString()} runs, ${report.events.toLocaleString()} events`,
              head: report.head && <code>{report.head}</code>,
            }}
          />
          <p className="quiet small" hidden={!report.head}>
            Keep a copy of the head elsewhere. With it, <code>writ audit verify --head HEAD</code> on the command line
            also notices a record that was cut short or rewritten.
          </p>
        </section>
      )}
    </>
  );
}
