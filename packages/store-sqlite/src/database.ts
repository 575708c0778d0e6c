import { writeFileSync } from 'node:fs';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { hasCode } from '@writ/kernel';
import { storeFailure } from './failure.ts';
import { isBusy, openSqlite } from './sqlite.ts';
import { WriterNote } from './writer-note.ts';

const LONGEST_PAUSE_MS = 50;
const LONGEST_BLOCK_MS = 10_000;
/** Writers take turns all the time. Only a wait this long is worth a word. */
const NOTICE_AFTER_MS = 2000;

/** A clock that never goes back. `performance` is another, which Node takes a millisecond to load. */
const elapsedMs = () => process.uptime() * 1000;

/** One connection, which prepares each statement once. Node 22.19 cannot bind a numbered parameter such as `?1`. */
export class Database {
  readonly file: string;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #note: WriterNote;
  /** The holder that was last named, so that many waiting calls name it once. */
  #named: string | undefined;

  constructor(file: string) {
    createPrivately(file);
    this.file = file;
    this.#connection = openSqlite(file);
    this.#note = new WriterNote(`${file}-writer`);
  }

  /**
   * Does `work`, which is one transaction or only reads, once no other process is in its way. It rejects with Writ's own
   * errors only. SQLite's own waiting would block the event loop, and with it every reader in this process.
   */
  async whenFree<T>(work: () => T, patienceMs = Number.POSITIVE_INFINITY): Promise<T> {
    for (const began = elapsedMs(); ; ) {
      try {
        return work();
      } catch (error) {
        const waited = elapsedMs() - began;
        if (!isBusy(error) || waited >= patienceMs) throw storeFailure(this.file, error);
        if (waited >= NOTICE_AFTER_MS) this.#nameHolder();
        await setTimeout(Math.random() * Math.min(waited + 2, LONGEST_PAUSE_MS));
      }
    }
  }

  /** The same for a read that cannot wait its turn. Writers are never in a reader's way, so it seldom blocks. */
  blocking<T>(read: () => T): T {
    for (const began = elapsedMs(); ; ) {
      try {
        return read();
      } catch (error) {
        if (!isBusy(error) || elapsedMs() - began >= LONGEST_BLOCK_MS) throw storeFailure(this.file, error);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LONGEST_PAUSE_MS);
      }
    }
  }

  get isOpen(): boolean {
    return this.#connection.isOpen;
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

  /** One transaction, during which no other process writes. It survives the death of this one. `run` is whom it is for. */
  write<T>(work: () => T, run?: string): T {
    this.run('BEGIN IMMEDIATE');
    this.#note.sign(run, this.get<{ data_version: number }>('PRAGMA data_version')?.data_version);
    this.#named = undefined;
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
  writeSynced<T>(work: () => T, run?: string): T {
    this.exec('PRAGMA synchronous = FULL');
    try {
      return this.write(work, run);
    } finally {
      this.exec('PRAGMA synchronous = NORMAL');
    }
  }

  close(): void {
    this.#statements.clear();
    if (!this.#connection.isOpen) return;
    this.#connection.close();
    this.#note.close();
  }

  #nameHolder(): void {
    const holder = this.#note.read();
    if (holder === this.#named) return;
    this.#named = holder;
    const remedy = 'If it is stopped, let it continue or end it.';
    process.emitWarning(`waiting for ${holder}, which is writing to ${this.file}. ${remedy}`, 'WritWarning');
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
