import { truncate } from './layout.ts';
import { printable, printableJson } from './style.ts';
import { asPlainJson, asPlainText, isGitHubActions } from './workflow.ts';

/** Standard output or standard error. No control character in the text that it is given reaches a terminal. */
export interface Screen {
  readonly isTerminal: boolean;
  /** Whether the reader has gone, as `head` does. What is printed after that is dropped. */
  readonly closed: boolean;
  /** A write that failed for another reason, such as a full disk. */
  readonly failure: Error | undefined;
  /** Infinite, unless it is a terminal. */
  readonly columns: number;
  readonly rows: number;
  /** Prints the text and a newline, above the pinned lines. */
  print(text: string): void;
  printJson(value: unknown, indent?: number): void;
  /** Text that a program will read: a pipe gets it exactly, carriage returns and all. */
  printExact(text: string): void;
  /** A command for the CI system that reads this stream. No other text can pass for one. */
  command(line: string): void;
  /** Replaces the lines that stay at the bottom of a terminal. */
  pin(lines: readonly string[]): void;
  /** Resolves once everything printed has left the process. */
  flush(): Promise<void>;
}

export function openScreen(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv): Screen {
  const isTerminal = Boolean(stream.isTTY) && env.TERM !== 'dumb';
  const colour = !env.NO_COLOR && (env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : isTerminal);
  const same = (text: string) => text;
  const [plainText, plainJson] = isGitHubActions(env) ? [asPlainText, asPlainJson] : [same, same];
  let error: NodeJS.ErrnoException | undefined;
  let written = Promise.resolve();
  let pinned: string[] = [];
  stream.on('error', () => {});

  const write = (text: string, next = pinned) => {
    const erase = pinned.length > 0 ? `\x1b[${pinned.length}F\x1b[J` : '';
    const all = erase + text + next.join('');
    pinned = next;
    if (error || !all) return;
    written = new Promise((resolve) =>
      stream.write(all, (failed) => {
        error ??= failed ?? undefined;
        resolve();
      }),
    );
  };

  return {
    isTerminal,
    get closed() {
      return error !== undefined;
    },
    get failure() {
      return error?.code === 'EPIPE' || error?.code === 'ECONNRESET' ? undefined : error;
    },
    get columns() {
      return isTerminal ? stream.columns || 80 : Number.POSITIVE_INFINITY;
    },
    get rows() {
      return stream.rows || 24;
    },
    print: (text) => write(`${plainText(printable(text, colour))}\n`),
    printJson: (value, indent) => write(`${plainJson(printableJson(value, indent))}\n`),
    printExact: (text) => write(isFile(stream) ? text : plainText(stream.isTTY ? printable(text, colour) : text)),
    command: (line) => write(`${line}\n`),
    pin(lines) {
      const fitted = (line: string) => truncate(line.replace(/[\t\n]/g, ' '), this.columns - 1);
      if (isTerminal)
        write(
          '',
          lines.map((line) => `${printable(fitted(line), colour)}\n`),
        );
    },
    flush: () => written,
  };
}

function isFile(stream: NodeJS.WriteStream): boolean {
  return (
    'fd' in stream &&
    process
      .getBuiltinModule('node:fs')
      .fstatSync(stream.fd as number)
      .isFile()
  );
}
