import type { ErrorData, AuditPage as Found } from '@writ/sdk';
import { useState, useTransition } from 'react';
import { address, get } from '../api/request.ts';
import { useData } from '../api/use-data.ts';
import { download } from '../parts/download.ts';
import { ChoiceFilter, Filters, Paging, TextFilter, useFilters } from '../parts/filters.tsx';
import { Empty, Loading, Problem } from '../parts/notice.tsx';
import { Entry } from './entry.tsx';
import { Verification } from './verification.tsx';

const FILTERS = ['action', 'resource', 'by', 'approver', 'decision', 'since', 'until'] as const;
const SEARCH = ['audit', 'search'];

export function AuditPage() {
  const { query, cursor, isFiltered } = useFilters(FILTERS);
  const { data, error } = useData<Found>(address(SEARCH, { ...query, cursor, limit: 50 }), { everyMs: 10_000 });
  const [refusal, setRefusal] = useState<ErrorData | null>();
  const [isFetching, startFetching] = useTransition();
  const save = () => startFetching(async () => setRefusal(await downloadAll(query)));
  return (
    <>
      <Verification />
      <div className="row">
        <h2>Actions</h2>
        <button type="button" className="end" disabled={isFetching || !data?.entries.length} onClick={save}>
          Download CSV
        </button>
      </div>
      <Filters>
        <TextFilter name="action" label="Action" placeholder="git push" />
        <TextFilter name="resource" label="Resource" placeholder="prod/*" />
        <TextFilter name="by" label="Started by" />
        <TextFilter name="approver" label="Approver" />
        <ChoiceFilter name="decision" label="Decision" choices={['allow', 'ask', 'deny', 'pass']} />
        <TextFilter name="since" label="From" type="date" />
        <TextFilter name="until" label="To" type="date" />
      </Filters>
      {data ? <Problem error={refusal ?? error} /> : <Loading error={error} />}
      {data?.damaged && (
        <p className="notice warn">Actions may be missing from these damaged runs: {data.damaged.join(', ')}</p>
      )}
      {data?.entries.length === 0 && <Empty title={isFiltered ? 'No action matches' : 'No action yet'} />}
      <ol className="list" aria-label="Actions">
        {data?.entries.map((entry, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an entry has no id, and no state
          <Entry key={index} {...entry} />
        ))}
      </ol>
      <Paging cursor={cursor} next={data?.cursor} />
    </>
  );
}

/** Every page of the search as one file, or nothing if any page fails. */
async function downloadAll(query: Record<string, string | undefined>): Promise<ErrorData | null> {
  const pieces: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await get<Found>(address(SEARCH, { ...query, cursor, format: 'csv', limit: 1000 }));
    if (!page.ok) return page.error;
    pieces.push(page.data.csv ?? '');
    cursor = page.data.cursor;
  } while (cursor);
  download('writ-audit.csv', 'text/csv', pieces);
  return null;
}
