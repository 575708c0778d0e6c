import { closeSync, constants, mkdirSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '@writ/kernel';

const SUFFIX = '.length';

/**
 * How many entries each run had at its last synced batch, in one small file a run. SQLite takes a damaged frame of its
 * log for the end of the log, and drops all later commits without a word, so only a count kept outside it shows the loss.
 *
 * A count is written after its commit and is not synced. A power cut can leave it behind or unreadable, and never ahead.
 */
export class Lengths {
  readonly #dir: string;

  constructor(dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    this.#dir = dir;
  }

  get(run: string): number | undefined {
    try {
      return Number(readFileSync(this.fileOf(run), 'utf8')) || undefined;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      throw error;
    }
  }

  /** A count only grows, so it covers the last one. Emptying the file first would let a kill lose both. */
  set(run: string, length: number): void {
    const file = openSync(this.fileOf(run), constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      writeSync(file, `${length}\n`);
    } finally {
      closeSync(file);
    }
  }

  runs(): string[] {
    const names = readdirSync(this.#dir).filter((name) => name.endsWith(SUFFIX));
    return names.map((name) => decodeURIComponent(name.slice(0, -SUFFIX.length)));
  }

  fileOf(run: string): string {
    return join(this.#dir, encodeURIComponent(run) + SUFFIX);
  }
}
