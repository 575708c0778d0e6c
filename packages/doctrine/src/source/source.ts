import { type ErrorData, type Position, WritError } from '@writ/kernel';
import { LIMITS } from '../limits.ts';
import { decode } from './decode.ts';

/** A stretch of a source's text, by offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One file being read, and the problems found in it so far. */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** False if the file could not be decoded. That problem is then reported, and the text is empty. */
  readonly readable: boolean;
  locate(span: Span): Position;
  report(span: Span, message: string, hint?: string): void;
  /** Runs `work`, and reports at `span` the `WritError` that it may throw. */
  attempt<T>(span: Span, work: () => T): T | undefined;
  /** Whether the limit on problems is reached, so that looking for more is wasted. */
  isFull(): boolean;
  /** In the order of the file. */
  problems(): ErrorData[];
}

/** Every position in a plan carries its line, so a file on one long line would otherwise grow quadratically. */
const LONGEST_EXCERPT = 400;

export function openSource(content: string | Uint8Array, file: string): Source {
  const found = new Map<string, ErrorData>();
  let text = '';
  try {
    text = decode(content, file);
  } catch (error) {
    if (!(error instanceof WritError)) throw error;
    found.set('', { position: { file, line: 1, column: 1 }, ...error.data });
  }
  const locate = locator(text, file);
  const report: Source['report'] = (span, message, hint) => {
    if (found.size >= LIMITS.problems) return;
    found.set(`${span.start} ${message}`, { code: 'invalid', message, ...(hint && { hint }), position: locate(span) });
  };
  return {
    file,
    text,
    readable: found.size === 0,
    locate,
    report,
    attempt(span, work) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof WritError)) throw error;
        report(span, error.message, error.data.hint);
        return undefined;
      }
    },
    isFull: () => found.size >= LIMITS.problems,
    problems: () => [...found.values()].sort(byPosition),
  };
}

function byPosition({ position: a }: ErrorData, { position: b }: ErrorData): number {
  return a && b ? a.line - b.line || a.column - b.column : 0;
}

function locator(text: string, file: string): Source['locate'] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const startOf = (line: number) => starts[line] ?? text.length + 1;
  return ({ start, end }) => {
    let line = 0;
    for (let above = starts.length; above - line > 1; ) {
      const middle = (line + above) >> 1;
      if (startOf(middle) <= start) line = middle;
      else above = middle;
    }
    const [from, to] = [startOf(line), startOf(line + 1) - 1];
    const position = { file, line: line + 1, column: start - from + 1, length: Math.max(1, Math.min(end, to) - start) };
    return to - from > LONGEST_EXCERPT ? position : { ...position, excerpt: text.slice(from, to) };
  };
}
