import { setTimeout as sleep } from 'node:timers/promises';
import { toErrorData, WritError } from '@writ/kernel';
import pg from 'pg';

/**
 * Every change is one statement, never an open transaction, so a frozen process holds no lock that others need.
 * Every statement is safe to send twice, so a restart of the server is sat out.
 */
export interface Database {
  readonly config: pg.ClientConfig;
  query<Row>(sql: string, ...values: unknown[]): Promise<Row[]>;
  /** Fails at once if the server is away. With no values, `sql` may be several statements, which are one transaction. */
  queryOnce<Row>(sql: string, ...values: unknown[]): Promise<Row[]>;
  close(): Promise<void>;
}

const OUTAGE_MS = 30_000;
const RETRY_MS = 250;
/** SQLSTATE of a lost connection, too many connections, a shutdown or start-up, and a deadlock. */
const PASSING = /^(08|53300|57P0[123]|40P01)/;

export function openDatabase(url: string): Database {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config = {
    connectionString: url,
    application_name: 'writ',
    connectionTimeoutMillis: 10_000,
    // The system's own delay would leave a call to a lost server hanging for hours.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const pool = new pg.Pool({ ...config, types, max: 8 });
  // The pool drops a broken connection by itself, and the next query reports what is wrong.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const send = async <Row>(patienceMs: number, sql: string, values: unknown[]): Promise<Row[]> => {
    for (let giveUpAt: number | undefined; ; await sleep(RETRY_MS)) {
      try {
        return (await pool.query(sql, values)).rows;
      } catch (error) {
        giveUpAt ??= Date.now() + patienceMs;
        const mayPass = !(error instanceof pg.DatabaseError) || PASSING.test(error.code ?? '');
        if (!mayPass || pool.ending || Date.now() >= giveUpAt) throw storeFailure(error);
      }
    }
  };
  return {
    config,
    query: (sql, ...values) => send(OUTAGE_MS, sql, values),
    queryOnce: (sql, ...values) => send(0, sql, values),
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}

/** The message never holds the URL, which may hold a password. */
export function storeFailure(cause: unknown): WritError {
  const { message } = toErrorData(cause instanceof AggregateError ? cause.errors[0] : cause);
  return new WritError('store_failed', `the database failed: ${message}`, {
    cause,
    retryable: true,
    hint: 'Check that PostgreSQL is running, with the database and the user that WRIT_DATABASE_URL names.',
  });
}
