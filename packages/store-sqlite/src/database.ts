import { writeFileSync } from 'node:fs';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { hasCode } from '@writ/kernel';
import { isBusy, openSqlite } from './sqlite.ts';

const BUSY_TIMEOUT_MS = 30_000;

/** One connection, which prepares each statement once. Node 22.19 cannot bind a numbered parameter such as `?1`. */
export class Database {
  readonly file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(file: string) {
    createPrivately(file);
    this.file = file;
    this.#connection = openSqlite(file, { timeout: BUSY_TIMEOUT_MS });
  }

  /** SQLite does not wait for its turn to change the journal mode, so processes that start together try again. */
  async useWriteAheadLog(): Promise<void> {
    const deadline = Date.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        return this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON');
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw error;
        await setTimeout(Math.random() * 20);
      }
    }
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns the id of the row that it inserted, if any. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  each<Row>(sql: string): Iterable<Row> {
    return this.#prepare(sql).iterate() as Iterable<Row>;
  }

  /** One transaction, during which no other process writes. It survives the death of this one. */
  write<T>(work: () => T): T {
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  /** The same, and it survives a power cut, as does all that was written before it. */
  writeSynced<T>(work: () => T): T {
    this.exec('PRAGMA synchronous = FULL');
    try {
      return this.write(work);
    } finally {
      this.exec('PRAGMA synchronous = NORMAL');
    }
  }

  close(): void {
    this.#statements.clear();
    if (this.#connection.isOpen) this.#connection.close();
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** SQLite gives its side files this file's mode. An existing file is never opened here: closing it would drop locks. */
function createPrivately(file: string): void {
  try {
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  }
}
