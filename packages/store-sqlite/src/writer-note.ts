import { closeSync, constants, openSync, readFileSync, readSync, writeSync } from 'node:fs';

const WIDTH = 120;
const padded = (text: string) => Buffer.from(text.padEnd(WIDTH)).subarray(0, WIDTH);
const BLANK = padded('');
/** The longest that a name stays after its write. */
const KEPT_MS = 50;

/**
 * Says who holds the write lock, which SQLite does not tell. The holder fills it in, and blanks it once it has stopped
 * writing: to do both for each commit of a run would take a fifth as long as the commits.
 */
export class WriterNote {
  readonly #file: string;
  readonly #descriptor: number;
  readonly #found = Buffer.alloc(WIDTH);
  #signed: { run?: string | undefined; version?: number | undefined; text: Buffer } = { text: BLANK };
  #clearing: NodeJS.Timeout | undefined;

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, constants.O_RDWR | constants.O_CREAT, 0o600);
  }

  /** `version` changes when another connection has written, and so may have signed. */
  sign(run: string | undefined, version: number | undefined): void {
    if (this.#clearing && this.#signed.run === run && this.#signed.version === version) return;
    const text = padded(`process ${process.pid}${run === undefined ? '' : ` (run ${run})`}`);
    this.#signed = { run, version, text };
    quietly(() => writeSync(this.#descriptor, text, 0, WIDTH, 0));
    this.#clearing ??= setTimeout(() => this.#clear(), KEPT_MS).unref();
  }

  read(): string {
    return readFileSync(this.#file, 'utf8').trim() || 'another process';
  }

  close(): void {
    this.#clear();
    closeSync(this.#descriptor);
  }

  #clear(): void {
    clearTimeout(this.#clearing);
    this.#clearing = undefined;
    quietly(() => this.#isOurs() && writeSync(this.#descriptor, BLANK, 0, WIDTH, 0));
  }

  #isOurs(): boolean {
    return readSync(this.#descriptor, this.#found, 0, WIDTH, 0) === WIDTH && this.#found.equals(this.#signed.text);
  }
}

/** The note only improves a message, so it must not fail a commit. */
function quietly(work: () => unknown): void {
  try {
    work();
  } catch {
    // The message then says "another process".
  }
}
