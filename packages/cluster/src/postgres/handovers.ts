import { type ErrorData, newId } from '@writ/kernel';
import type { RunSettings } from '@writ/sdk';
import type { Database } from './database.ts';

/** The `asked`th request that a worker go on with a run. */
export type Request = { readonly run: string; readonly asked: number };

/** Settings as they are stored. */
export type StoredRunSettings = RunSettings & {
  /** Tells them from equal ones that an assignment is about to drop. */
  readonly id?: string;
  /** The presence of the caller's process. */
  readonly session?: number;
  /** How many assignments have begun under them. Unknown for those of an earlier version. */
  readonly turns?: number | null;
};

/** Whoever is telling Temporal of a request is left to it until then. */
const LATER = "now() + interval '5 seconds'";

/**
 * Records a request, and returns it if Temporal should be told. Until it is marked as signalled, any worker will do
 * that. A signal whose assignment has not begun covers later requests too, so a long assignment gathers no signals.
 */
export async function ask(
  db: Database,
  run: string,
  orders: StoredRunSettings | undefined,
): Promise<Request | undefined> {
  const [row] = await db.query<{ asked: number; covered: boolean }>(
    `INSERT INTO writ.handovers (run, orders, relay_at) VALUES ($1, coalesce($2, '{}'), ${LATER})
     ON CONFLICT (run) DO UPDATE SET
       asked = handovers.asked + 1, orders = coalesce($2, handovers.orders), refusal = NULL, relay_at = ${LATER}
     RETURNING asked, signalled > taken AND writ.is_owned(run) AS covered`,
    ...[run, orders && JSON.stringify({ ...orders, id: newId(), turns: 0 })],
  );
  return row && !row.covered ? { run, asked: row.asked } : undefined;
}

/** Some of the requests that Temporal has not been told of. */
export function reserveUnsignalled(db: Database): Promise<Request[]> {
  return db.query(
    `UPDATE writ.handovers SET relay_at = ${LATER} WHERE run IN (
       SELECT run FROM writ.handovers WHERE asked > signalled AND signalled <= taken AND relay_at <= now()
       LIMIT 20 FOR UPDATE SKIP LOCKED)
     RETURNING run, asked`,
  );
}

export async function markSignalled(db: Database, { run, asked }: Request): Promise<void> {
  await db.query('UPDATE writ.handovers SET signalled = greatest(signalled, $2) WHERE run = $1', run, asked);
}

/** Begins an assignment that serves every request so far. An attempt that comes after a later one gets nothing. */
export async function take(db: Database, run: string, attempt: number) {
  const [row] = await db.query<Request & { orders: string }>(
    `UPDATE writ.handovers SET attempt = $2, taken = asked, signalled = asked,
       orders = orders::jsonb || jsonb_build_object('turns', (orders::jsonb ->> 'turns')::int + 1)
     WHERE run = $1 AND attempt <= $2 RETURNING run, asked, orders`,
    ...[run, attempt],
  );
  return row && { ...row, orders: JSON.parse(row.orders) as StoredRunSettings };
}

export async function isSuperseded(db: Database, run: string, attempt: number): Promise<boolean> {
  return (await db.query('SELECT FROM writ.handovers WHERE run = $1 AND attempt > $2', run, attempt)).length > 0;
}

/** Whether these orders still hold their yes, and the process that must stay for it is still connected. */
export async function yesStands(db: Database, run: string, { id, session }: StoredRunSettings): Promise<boolean> {
  const sql = `SELECT FROM writ.handovers WHERE run = $1 AND orders::jsonb ->> 'id' = $2 AND orders::jsonb ? 'yesBy'
    AND NOT coalesce(pg_try_advisory_xact_lock_shared($3::bigint), false)`;
  return (await db.query(sql, run, id, session)).length > 0;
}

/** Drops the yes from the orders that have this id, or this caller. Later orders keep theirs. */
export async function endYes(
  db: Database,
  run: string,
  which: Pick<StoredRunSettings, 'id' | 'caller'>,
): Promise<void> {
  const sql = "UPDATE writ.handovers SET orders = orders::jsonb - 'yesBy' WHERE run = $1 AND orders::jsonb @> $2";
  await db.query(sql, run, JSON.stringify(which));
}

/** Ends an assignment. Spent settings are dropped. A refusal is kept, unless somebody has asked again meanwhile. */
export async function serve(
  db: Database,
  { run, asked }: Request,
  { spent, refusal }: { spent: StoredRunSettings | undefined; refusal: ErrorData | undefined },
): Promise<void> {
  await db.query(
    `UPDATE writ.handovers SET served = greatest(served, $2),
       orders = CASE WHEN orders::jsonb ->> 'id' = $3 THEN '{}' ELSE orders END,
       refusal = CASE WHEN asked = $2 THEN $4 END
     WHERE run = $1`,
    ...[run, asked, spent?.id, refusal && JSON.stringify(refusal)],
  );
  if (refusal) await db.query('SELECT writ.leave($1, NULL, NULL) WHERE NOT writ.keeps_place($1)', run);
}

/** Whether every request so far has had its assignment, and why the last was refused. */
export async function standing(db: Database, run: string): Promise<{ served: boolean; refusal?: ErrorData }> {
  const sql = 'SELECT served >= asked AS served, refusal FROM writ.handovers WHERE run = $1';
  const [row] = await db.query<{ served: boolean; refusal: string | null }>(sql, run);
  return { served: row?.served ?? true, ...(row?.refusal && { refusal: JSON.parse(row.refusal) }) };
}
