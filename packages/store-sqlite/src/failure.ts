import { toErrorData, WritError } from '@writ/kernel';

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/is full|ENOSPC|EDQUOT|disk I\/O/, 'Check that its disk has free space. An interrupted run can then be resumed.'],
  [/malformed|not a database/, 'Restore it from a backup, or set WRIT_HOME to another folder to start afresh.'],
  [/EACCES|EPERM|EROFS|ENOTDIR|EEXIST|readonly|unable to open/, 'Set WRIT_HOME to a folder that you can write to.'],
];

/** What SQLite or the file system threw, as `store_failed`. */
export function storeFailure(file: string, cause: unknown): WritError {
  if (cause instanceof WritError) return cause;
  const { message } = toErrorData(cause);
  const hint = HINTS.find(([pattern]) => pattern.test(message))?.[1];
  return new WritError('store_failed', `the store ${file} failed: ${message}`, { cause, ...(hint && { hint }) });
}
