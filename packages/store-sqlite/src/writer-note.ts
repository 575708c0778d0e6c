import { closeSync, constants, openSync, readFileSync, writeSync } from 'node:fs';

const WIDTH = 120;

/** Says who holds the write lock, which SQLite does not tell. The holder fills it in, and blanks it when it is done. */
export class WriterNote {
  readonly #file: string;
  readonly #descriptor: number;

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
  }

  sign(run: string | undefined): void {
    this.#write(`process ${process.pid}${run === undefined ? '' : ` (run ${run})`}`);
  }

  clear(): void {
    this.#write('');
  }

  read(): string {
    return readFileSync(this.#file, 'utf8').trim() || 'another process';
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #write(text: string): void {
    try {
      writeSync(this.#descriptor, text.slice(0, WIDTH).padEnd(WIDTH), 0);
    } catch {
      // The note only improves a message, so it must not fail a commit.
    }
  }
}
