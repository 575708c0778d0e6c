import type { Database } from './database.ts';

/** The collection of records that holds how many entries each run had at its last synced batch. */
export const LENGTHS = 'journal lengths';

/** The ledger stands in for a run with no count of its own, such as one that an earlier version stored. */
export async function knownLength(db: Database, run: string): Promise<number | undefined> {
  const [row] = await db.query<{ length: string | null }>(
    `SELECT coalesce(
       (SELECT value FROM writ.records WHERE collection = $1 AND key = $2),
       (SELECT substring(body FROM '"seq":(\\d+)') FROM writ.ledger WHERE starts_with(body, $3) ORDER BY seq DESC LIMIT 1)
     ) AS length`,
    ...[LENGTHS, run, `{"run":${JSON.stringify(run)},`],
  );
  return Number(row?.length) || undefined;
}

export async function findLostEntries(db: Database): Promise<string[]> {
  const rows = await db.query<{ finding: string }>(
    `SELECT format('run %s has %s events, and is known to have had %s', key, length, value) AS finding
     FROM writ.records, LATERAL (SELECT coalesce(max(seq), 0) AS length FROM writ.entries WHERE run = key COLLATE "default") AS kept
     WHERE CASE WHEN collection = $1 THEN length < value::bigint END ORDER BY key`,
    LENGTHS,
  );
  return rows.map(({ finding }) => finding);
}
