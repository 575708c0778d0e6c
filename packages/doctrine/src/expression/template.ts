import { WritError } from '@writ/kernel';
import { memoize } from '../memoize.ts';
import { shorten } from '../wording.ts';

/** Literal text, or the expression of one `${…}`. */
export type Part = string | { readonly expression: string };

/** Long texts are data more often than not, and a cache would keep them alive. */
const LONGEST_CACHED = 2000;

/** Throws `expression` for a `${` that is never closed. */
export function parseTemplate(text: string): readonly Part[] {
  if (!text.includes('${')) return [text];
  return text.length > LONGEST_CACHED ? scan(text) : cachedScan(text);
}

/** The expression of a text that is one whole template. */
export function soleExpression(parts: readonly Part[]): string | undefined {
  const [first] = parts;
  return parts.length === 1 && typeof first === 'object' ? first.expression : undefined;
}

/** An expression without the `${…}` that may be around it. */
export function unwrap(expression: string): string {
  const text = expression.trim();
  return opensTemplate(text, 0) && endOfTemplate(text, 0) === text.length ? text.slice(2, -1).trim() : text;
}

/** Whether a `${` starts here that is neither the escape `$${` nor GitHub's `${{`. */
export function opensTemplate(text: string, at: number): boolean {
  return text.startsWith('${', at) && text[at - 1] !== '$' && text[at + 2] !== '{';
}

/** The offset just after the `}` that closes the `${` at `start`, or -1. Braces in CEL's strings do not count. */
export function endOfTemplate(text: string, start: number): number {
  let depth = 0;
  for (let at = start + 1; at < text.length; at++) {
    const char = text[at];
    if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return at + 1;
    else if (char === '"' || char === "'") {
      const quote = text.startsWith(char.repeat(3), at) ? char.repeat(3) : char;
      at += quote.length;
      while (at < text.length && !text.startsWith(quote, at)) at += text[at] === '\\' ? 2 : 1;
      at += quote.length - 1;
    }
  }
  return -1;
}

export function unclosedTemplate(text: string, start: number): WritError {
  return new WritError('expression', `the template ${shorten(text.slice(start))} is never closed`, {
    hint: 'Check its quotes and end it with }. For a literal ${, write $${.',
  });
}

const cachedScan = memoize(scan);

function scan(text: string): readonly Part[] {
  const parts: Part[] = [];
  let literal = '';
  let from = 0;
  for (let at = text.indexOf('${'); at !== -1; at = text.indexOf('${', from)) {
    if (!opensTemplate(text, at)) {
      literal += `${text.slice(from, text[at - 1] === '$' ? at - 1 : at)}\${`;
      from = at + 2;
      continue;
    }
    literal += text.slice(from, at);
    if (literal) parts.push(literal);
    literal = '';
    from = endOfTemplate(text, at);
    if (from === -1) throw unclosedTemplate(text, at);
    parts.push({ expression: text.slice(at + 2, from - 1).trim() });
  }
  literal += text.slice(from);
  return literal ? [...parts, literal] : parts;
}
