import type { AuditEntry, AuditPage } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { verdictWord } from '../render/marks.ts';
import { lines, oneLine, paragraphs, table } from '../terminal/layout.ts';
import { dim, green, red, yellow } from '../terminal/style.ts';

const SHOWN = 50;
/** The most that a server gives at once. */
const PAGE = 1000;

export default defineCommand({
  flags: {
    since: { value: 'T', help: 'A date, a time or an age, such as 2026-03-01 or 7d. UTC, unless it has a zone' },
    until: { value: 'T', help: 'Likewise. A date includes its whole day' },
    action: { value: 'A', help: 'Such as "git push" or "kubernetes *"' },
    resource: { value: 'R', help: 'Such as origin/main or "prod/*"' },
    by: { value: 'NAME', help: 'Who started the run' },
    approver: { value: 'NAME', help: 'Who approved the action, or an approve step before it' },
    decision: { value: 'D', choices: ['allow', 'ask', 'deny', 'pass'], help: 'What policy or the guard said' },
    format: { value: 'FORMAT', choices: ['csv'], help: 'Print for a spreadsheet' },
    limit: { value: 'N', integer: true, short: 'n', help: `How many rows. Default: ${SHOWN}, or all as CSV or JSON` },
    reindex: { help: 'First make the index anew from the journals' },
  },
  examples: [
    'writ audit search --action "git push" --resource "*/main" --since 1d',
    'writ audit search --since 2026-01-01 --until 2026-03-31 --format csv > quarter.csv',
  ],
  async run({ flags }, { writ, server, out, err, json }) {
    const isPaged = flags.format === 'csv' && !json && flags.limit === undefined;
    const all = server ? PAGE : Number.MAX_SAFE_INTEGER;
    const limit = flags.limit ?? (json ? all : isPaged ? PAGE : SHOWN);
    const next = (cursor: string) => writ.audit.search({ ...flags, limit, cursor, reindex: undefined });
    let page = await writ.audit.search({ ...flags, limit, reindex: flags.reindex || undefined });
    while (json && flags.limit === undefined && page.data?.cursor) {
      const { entries, csv } = page.data;
      page = await next(page.data.cursor);
      if (!page.ok) break;
      const { data } = page;
      page = { ...page, data: { ...data, entries: [...entries, ...data.entries], csv: csv && csv + (data.csv ?? '') } };
    }
    while (isPaged && page.data?.cursor && !out.closed) {
      out.print(rowsOf(page.data));
      await out.flush();
      page = await next(page.data.cursor);
    }
    const damaged = page.data?.damaged?.join(', ');
    if (damaged) err.print(`${yellow('warning:')} damaged runs may lack rows: ${damaged}. See: writ audit verify`);
    return reply(page, flags.format ? rowsOf : render);
  },
});

const rowsOf = ({ csv = '' }: AuditPage) => csv.replace(/\n$/, '');

function render({ entries, cursor }: AuditPage): string {
  if (entries.length === 0)
    return lines('No action matches.', dim('An action or a resource must match whole. * stands for any text.'));
  const rows = entries.map((entry) => [
    dim(entry.at.replace(/\.\d+/, '')),
    dim(entry.run),
    oneLine(entry.agent ? `${entry.by} (${entry.agent}, guard)` : (entry.by ?? '')),
    verdictWord(entry.decision),
    oneLine([entry.action, entry.resources.join(', ')].join(' ')),
    outcomeOf(entry),
    oneLine(peopleOf(entry)),
  ]);
  return paragraphs(
    table(rows, ['time', 'run', 'by', 'decision', 'action', 'outcome', 'answered']),
    cursor && dim('There are more. Narrow the search, or raise --limit.'),
  );
}

function outcomeOf({ outcome, reported }: AuditEntry): string {
  if (reported) return yellow(`${outcome} (reported)`);
  const style = outcome === 'succeeded' ? green : ['failed', 'denied', 'rejected'].includes(outcome) ? red : yellow;
  return style(outcome.replace('_', ' '));
}

function peopleOf({ approvedBy, signedOffBy, rejectedBy, overriddenBy }: AuditEntry): string {
  const people = {
    approved: approvedBy,
    rejected: rejectedBy,
    overridden: overriddenBy,
    'signed off': signedOffBy.join(', '),
  };
  return Object.entries(people)
    .flatMap(([did, who]) => (who ? `${did} by ${who}` : []))
    .join('; ');
}
