import type { DatabaseSync, DatabaseSyncOptions } from 'node:sqlite';

const BUSY = 5;

export function openSqlite(file: string, options: DatabaseSyncOptions = {}): DatabaseSync {
  const { DatabaseSync } = loadQuietly();
  return new DatabaseSync(file, options);
}

/** Whether another connection holds the lock that was needed. */
export function isBusy(error: unknown): boolean {
  return error instanceof Error && 'errcode' in error && (Number(error.errcode) & 0xff) === BUSY;
}

/** Node 22 warns that the module is experimental as it loads, which a user of Writ can do nothing about. */
function loadQuietly(): typeof import('node:sqlite') {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}
