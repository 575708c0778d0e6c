import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { newId } from '@writ/kernel';
import { isBusy, openSqlite } from './sqlite.ts';

/**
 * Proofs of life. Each is an empty file on which one connection holds an exclusive transaction: a lock that the
 * operating system drops with the process, and that children do not inherit. A file is locked once, when it is made,
 * so looking at one can never get in the way of taking one, and a token that is dead stays dead.
 */
export class Locks {
  readonly #dir: string;
  readonly #held = new Map<string, DatabaseSync>();
  #swept = false;

  constructor(dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    this.#dir = dir;
  }

  /** Call it within a write transaction, so that no other process sweeps the file before it is locked. */
  take(): string {
    this.#sweepOnce();
    const token = newId();
    const file = join(this.#dir, token);
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
    const connection = openSqlite(file);
    this.#held.set(token, connection);
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return token;
  }

  isAlive(token: string | null): boolean {
    if (token === null) return false;
    if (this.#held.has(token)) return true;
    const file = join(this.#dir, token);
    let probe: DatabaseSync | undefined;
    try {
      probe = openSqlite(file, { readOnly: true });
      probe.exec('PRAGMA schema_version');
      return false;
    } catch (error) {
      if (isBusy(error)) return true;
      if (existsSync(file)) throw error;
      return false;
    } finally {
      probe?.close();
    }
  }

  /** Gives up a token of this process, or clears away a dead one. */
  drop(token: string): void {
    this.#held.get(token)?.close();
    this.#held.delete(token);
    try {
      rmSync(join(this.#dir, token), { force: true });
    } catch {
      // Windows keeps a file that another process is probing. The next sweep takes it.
    }
  }

  #sweepOnce(): void {
    if (this.#swept) return;
    this.#swept = true;
    const tokens = readdirSync(this.#dir).filter((name) => /^[0-9a-z]+$/.test(name));
    for (const token of tokens) if (!this.isAlive(token)) this.drop(token);
  }
}
