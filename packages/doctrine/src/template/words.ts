import { WritError } from '@writ/kernel';
import { endOfTemplate, opensTemplate, unclosedTemplate } from '../expression/template.ts';

export interface ScannedWord {
  /** With its quotes removed. */
  readonly text: string;
  /** As it was written. */
  readonly raw: string;
  /** The first thing in it, outside quotes and templates, that only a shell could act on. */
  readonly operator: string | undefined;
  /** A line break that no backslash continues comes between it and the word before. */
  readonly startsLine: boolean;
}

const SPACE = /(?:\s|\\\r?\n)*/y;
const OPERATOR = /&&|\|\||>>|<<|\$\(|[|;<>`]|&(?=\s|$)/y;

/** Splits text into words as a shell would, and expands nothing. A `${…}` stays whole, spaces and quotes included. */
export function scanWords(source: string): ScannedWord[] {
  const words: ScannedWord[] = [];
  for (let end = 0, at = skipSpace(source, 0); at < source.length; at = skipSpace(source, end)) {
    const word = scanWord(source, at);
    words.push({ ...word, startsLine: end > 0 && /(?<!\\)\n/.test(source.slice(end, at)) });
    end = at + word.raw.length;
  }
  return words;
}

function skipSpace(source: string, at: number): number {
  return at + (matchAt(SPACE, source, at)?.length ?? 0);
}

function matchAt(pattern: RegExp, source: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0];
}

function scanWord(source: string, start: number): Omit<ScannedWord, 'startsLine'> {
  let text = '';
  let quote: string | undefined;
  let operator: string | undefined;
  let at = start;
  const take = (length: number, meaning = source.slice(at, at + length)) => {
    text += meaning;
    at += length;
  };
  while (at < source.length && (quote || /\S/.test(source.charAt(at)))) {
    const [char, next] = [source.charAt(at), source.charAt(at + 1)];
    if (opensTemplate(source, at)) {
      const end = endOfTemplate(source, at);
      if (end === -1) throw unclosedTemplate(source, at);
      take(end - at);
    } else if (char === '\\' && next && (quote === undefined || (quote === '"' && '"\\$`\n'.includes(next)))) {
      if (source.startsWith('${', at + 1)) take(3, '$${');
      else take(2, next === '\n' ? '' : next);
    } else if (quote ? char === quote : char === '"' || char === "'") {
      quote = quote ? undefined : char;
      take(1, '');
    } else {
      if (!quote) operator ??= matchAt(OPERATOR, source, at);
      take(1);
    }
  }
  if (quote) {
    throw new WritError('invalid', `the quote ${quote} is never closed`, {
      hint: `Close it, write \\${quote} for the character itself, or give the words as a list.`,
    });
  }
  return { text, raw: source.slice(start, at), operator };
}
