import { WritError } from '@writ/kernel';
import { lineNumber } from './layout.ts';

/** A word, a sign, a line break, a whole string or heredoc, or a pair of brackets with what they hold. */
export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Present for brackets, whose `text` is the opening one. */
  readonly inner?: readonly Token[];
}

const SKIPPED = /(?:[ \t\r]+|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\/)*/y;
const PLAIN = /<<-?([\w-]+)\r?\n(?:[^\n]*\n)*?[ \t]*\1(?=[ \t]*\r?(?:\n|$))|[\p{L}\p{N}_-]+|[=!<>]=|=>|[\s\S]/uy;
const STRING_TEXT = /(?:\\.|\$\$\{|%%\{|[$%](?!\{)|[^"\\$%\n])*/y;
const CLOSERS = new Map([
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
]);
const DEEPEST = 200;

/** Reads just enough of Terraform's syntax to know where each value starts and ends. */
export function tokenize(source: string): readonly Token[] {
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const [text = ''] = pattern.exec(source) ?? [];
    at += text.length;
    return text;
  };
  const broken = (what: string, where: number) =>
    new WritError('invalid', `it is not valid Terraform (${what} on line ${lineNumber(source, where)})`);

  function until(closer: string, depth: number): Token[] {
    const opened = at;
    if (depth > DEEPEST) throw broken('brackets nested too deeply', at);
    for (const tokens: Token[] = []; ; ) {
      take(SKIPPED);
      const start = at;
      const text = take(PLAIN);
      if (text === closer) return tokens;
      if (text === '') throw broken('a bracket that is never closed', opened);
      if ('}])'.includes(text)) throw broken(`an unexpected ${text}`, start);
      if (text === '"') finishString(depth);
      const expected = CLOSERS.get(text);
      const inner = expected && { inner: until(expected, depth + 1) };
      tokens.push({ text: inner ? text : source.slice(start, at), start, end: at, ...inner });
    }
  }

  function finishString(depth: number): void {
    for (take(STRING_TEXT); take(/[$%]\{/y); take(STRING_TEXT)) until('}', depth + 1);
    if (!take(/"/y)) throw broken('a string that is never closed', at);
  }

  return until('', 0);
}
