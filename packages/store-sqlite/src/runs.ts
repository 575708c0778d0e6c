import type { RunQuery, RunStatus, RunSummary } from '@writ/engine-api';
import { GUARD_ENTRY } from '@writ/engine-api';
import type { Database } from './database.ts';
import type { Locks } from './locks.ts';

type Row = Omit<RunSummary, 'endedAt' | 'wakeAt'> & {
  readonly seq: number;
  readonly token: string | null;
  readonly endedAt: number | null;
  readonly wakeAt: number | null;
};

const STATUSES: readonly RunStatus[] = ['running', 'waiting', 'interrupted', 'succeeded', 'failed', 'cancelled'];
const PAGE = 200;
const SELECT = `SELECT seq, id, capability, project, actor, status, started_at AS startedAt, ended_at AS endedAt,
  wake_at AS wakeAt, (SELECT token FROM owners WHERE run = id) AS token FROM runs`;

export function listRuns(db: Database, locks: Locks, query: RunQuery = {}): RunSummary[] {
  const { status: wanted = STATUSES, limit = Number.POSITIVE_INFINITY } = query;
  const stored = STATUSES.filter(
    (each) => wanted.includes(each) || (each === 'running' && wanted.includes('interrupted')),
  );
  const found: RunSummary[] = [];
  let before = query.before === undefined ? Number.MAX_SAFE_INTEGER : seqOf(db, query.before);
  while (before !== undefined && stored.length > 0 && found.length < limit) {
    const rows = readPage(db, query, stored, before);
    for (const row of rows) {
      if (found.length >= limit) break;
      const summary = toSummary(withLiveness(db, locks, row));
      if (wanted.includes(summary.status)) found.push(summary);
    }
    before = rows[PAGE - 1]?.seq;
  }
  return found;
}

export function saveSummary(db: Database, summary: RunSummary): void {
  const { id, capability, project, actor, status, startedAt, endedAt = null, wakeAt = null } = summary;
  db.run(
    `INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
       capability = excluded.capability, project = excluded.project, actor = excluded.actor, status = excluded.status,
       started_at = excluded.started_at, ended_at = excluded.ended_at, wake_at = excluded.wake_at`,
    ...[id, capability, project, actor, status, startedAt, endedAt, wakeAt],
  );
}

/** Every index ends in the status, so SQLite merges one ordered range for each status and sorts nothing. */
function readPage(db: Database, query: RunQuery, statuses: readonly RunStatus[], before: number): Row[] {
  const { idPrefix, project, capability } = query;
  const filters = Object.entries({
    'seq < ?': before,
    'project = ?': project,
    'capability = ?': capability,
    'capability <> ?': query.withGuard || capability ? undefined : GUARD_ENTRY,
    "(status <> 'waiting' OR wake_at <= ?)": query.dueBy,
    'id >= ?': idPrefix || undefined,
    'id < ?': idPrefix ? `${idPrefix}\u{10FFFF}` : undefined,
  }).flatMap(([sql, value]) => (value === undefined ? [] : [{ sql, value }]));
  const where = filters.map(({ sql }) => sql).join(' AND ');
  const source = idPrefix ? `${SELECT} INDEXED BY sqlite_autoindex_runs_1` : SELECT;
  const ranges = statuses.map((status) => `${source} WHERE ${where} AND status = '${status}'`);
  const sql = `${ranges.join(' UNION ALL ')} ORDER BY seq DESC LIMIT ${PAGE}`;
  return db.all<Row>(sql, ...ranges.flatMap(() => filters.map(({ value }) => value)));
}

/** An owner may have ended its run and left since the row was read, so a dead token counts only if nothing moved. */
function withLiveness(db: Database, locks: Locks, row: Row): Row {
  if (row.status !== 'running' || locks.isAlive(row.token)) return row;
  const again = row.token === null ? row : (db.get<Row>(`${SELECT} WHERE id = ?`, row.id) ?? row);
  const unmoved = again.status === 'running' && again.token === row.token;
  return unmoved ? { ...again, status: 'interrupted' } : withLiveness(db, locks, again);
}

function seqOf(db: Database, id: string): number | undefined {
  return db.get<{ seq: number }>('SELECT seq FROM runs WHERE id = ?', id)?.seq;
}

function toSummary({ seq: _seq, token: _token, endedAt, wakeAt, ...summary }: Row): RunSummary {
  return { ...summary, ...(endedAt !== null && { endedAt }), ...(wakeAt !== null && { wakeAt }) };
}
