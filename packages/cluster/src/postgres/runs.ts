import type { RunQuery, RunSummary } from '@writ/engine-api';
import { GUARD_ENTRY } from '@writ/engine-api';
import type { Database } from './database.ts';

type Row = Omit<RunSummary, 'endedAt' | 'wakeAt'> & { endedAt: number | null; wakeAt: number | null };

const LIVE: readonly string[] = ['running', 'interrupted'];

export async function listRuns(db: Database, query: RunQuery = {}): Promise<RunSummary[]> {
  const { idPrefix, project, capability, status, before, limit } = query;
  const filters = Object.entries({
    'id >= ?': idPrefix,
    'id < ?': idPrefix === undefined ? undefined : `${idPrefix}\u{10FFFF}`,
    'project = ?': project,
    'capability = ?': capability,
    'capability <> ?': query.withGuard || capability ? undefined : GUARD_ENTRY,
    'seq < (SELECT seq FROM writ.runs WHERE id = ?)': before,
    "(status <> 'waiting' OR wake_at <= ?)": query.dueBy,
    'status = ANY (?)': status?.flatMap((each) => (LIVE.includes(each) ? LIVE : each)),
    'writ.status_of(id, status) = ANY (?)': status,
  }).filter(([, value]) => value !== undefined);
  const conditions = filters.map(([sql], index) => ` AND ${sql.replace('?', () => `$${index + 2}`)}`);
  const rows = await db.query<Row>(
    `SELECT id, capability, project, actor, writ.status_of(id, status) AS status,
       started_at AS "startedAt", ended_at AS "endedAt", wake_at AS "wakeAt"
     FROM writ.runs WHERE true ${conditions.join('')} ORDER BY seq DESC LIMIT $1`,
    limit,
    ...filters.map(([, value]) => value),
  );
  return rows.map(({ endedAt, wakeAt, ...run }) => ({
    ...run,
    ...(endedAt !== null && { endedAt }),
    ...(wakeAt !== null && { wakeAt }),
  }));
}
