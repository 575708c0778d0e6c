import { WritError } from '@writ/kernel';
import { DROP_BLOBS } from './blobs.ts';
import type { Database } from './database.ts';
import { FUNCTIONS, LOCKS, TABLES } from './schema.ts';
import { SEARCH_TABLES } from './search-index.ts';

/** Each takes a store one version on. Add to the end, and never change one that has been released. */
const MIGRATIONS: readonly string[] = [TABLES + FUNCTIONS, SEARCH_TABLES + DROP_BLOBS];

type Format = { readonly version: number; readonly id: string };

/** Brings an empty or older database to this version's format, and returns the store's id. A newer one is refused. */
export async function migrate(db: Database): Promise<string> {
  const format = await readFormat(db);
  if (format?.version === MIGRATIONS.length) return format.id;
  if (format && format.version > MIGRATIONS.length) {
    const message = `the database has format ${format.version}, and this version of Writ reads up to ${MIGRATIONS.length}`;
    throw new WritError('store_newer', message, { hint: 'Upgrade Writ and @writ/cluster.' });
  }
  const [{ encoding } = {}] = await db.queryOnce<{ encoding?: string }>('SELECT getdatabaseencoding() AS encoding');
  if (encoding !== 'UTF8') {
    const hint = 'Make one with: createdb --encoding=UTF8 --template=template0 NAME';
    throw new WritError('invalid', `the database has the encoding ${encoding}, and Writ needs UTF8`, { hint });
  }
  // Another process may get there first, so each step looks again under the lock.
  const steps = MIGRATIONS.map(
    (sql, version) => `DO $step$ BEGIN IF (SELECT version FROM writ.format) = ${version} THEN
      EXECUTE $migration$ ${sql} $migration$; UPDATE writ.format SET version = ${version + 1};
    END IF; END $step$;`,
  );
  await db.queryOnce(`
    SELECT pg_advisory_xact_lock(${LOCKS.migration}, 0);
    CREATE SCHEMA IF NOT EXISTS writ;
    CREATE TABLE IF NOT EXISTS writ.format AS SELECT 0 AS version, gen_random_uuid()::text AS id;
    ${steps.join('\n')}`);
  return migrate(db);
}

async function readFormat(db: Database): Promise<Format | undefined> {
  const tables = await db.queryOnce("SELECT FROM pg_tables WHERE schemaname = 'writ' AND tablename = 'format'");
  return tables.length === 0 ? undefined : (await db.queryOnce<Format>('SELECT version, id FROM writ.format'))[0];
}
