import type { JsonObject } from './json.ts';

/** A place in a file. Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** How many characters to underline. */
  readonly length?: number;
  /** The text of that line. */
  readonly excerpt?: string;
}

/** An error as plain data: what is journaled, and what callers receive. */
export interface ErrorData {
  /** A stable word in snake case, such as `not_found`. docs/errors.md lists them. */
  readonly code: string;
  readonly message: string;
  /** What to do about it. */
  readonly hint?: string;
  /** Whether the same call may succeed later. */
  readonly retryable?: boolean;
  readonly position?: Position;
  /** The HTTP status or exit status behind it. */
  readonly status?: number;
  /** The path of the step that it came from. */
  readonly step?: string;
  /** That path with each item's name in place of its number, if it lies in a named item. */
  readonly stepName?: string;
  /** Each cause, where there are several: a file's problems, failed expectations, failed children. */
  readonly failures?: readonly ErrorData[];
}

export interface ErrorOptions extends Omit<ErrorData, 'code' | 'message'> {
  readonly cause?: unknown;
  /** A write may or may not have taken effect. Only recovery may decide what follows. */
  readonly outcomeUnknown?: boolean;
  /** The work has ended and failed, and may have written first. Its step fails, and sending it again is in doubt. */
  readonly mayHaveWritten?: boolean;
  /** What the failed work produced anyway, such as a program's output. */
  readonly output?: JsonObject;
}

const BRAND = Symbol.for('writ.error');

export class WritError extends Error {
  override readonly name = 'WritError';
  readonly [BRAND] = true;
  readonly code: string;
  readonly data: ErrorData;
  readonly outcomeUnknown: boolean;
  readonly mayHaveWritten?: boolean;
  readonly output: JsonObject | undefined;

  constructor(code: string, message: string, options: ErrorOptions = {}) {
    const { cause, outcomeUnknown = false, mayHaveWritten, output, ...rest } = options;
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.data = { code, message, ...rest };
    this.outcomeUnknown = outcomeUnknown;
    this.mayHaveWritten = mayHaveWritten;
    this.output = output;
  }

  static from({ code, message, ...rest }: ErrorData): WritError {
    return new WritError(code, message, rest);
  }

  /** A plugin brings its own copy of this class, so `instanceof` goes by a shared brand. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(error.code as string);
}

/** Anything that was thrown, as data. What Writ did not foresee has the code `internal`. */
export function toErrorData(error: unknown): ErrorData {
  if (error instanceof WritError) return error.data;
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

/** One error for all the problems of a file or call. It leads with the first, and `failures` holds them all. */
export function invalid(problems: readonly ErrorData[]): WritError {
  const [first = { message: 'invalid' }] = problems;
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : '';
  return WritError.from({ ...first, code: 'invalid', message: first.message + more, failures: problems });
}
