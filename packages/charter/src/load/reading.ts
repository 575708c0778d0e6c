import { toErrorData, WritError } from '@writ/kernel';

/** Does something to a path, and turns the file system's error into one of ours. */
export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof WritError) throw cause;
    throw new WritError('invalid', `cannot read ${path}: ${causeOf(cause)}`, { cause });
  }
}

/** `no such file or directory`, out of `ENOENT: no such file or directory, open '…'`. */
export function causeOf(error: unknown): string {
  const { message } = toErrorData(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
