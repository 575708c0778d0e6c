import { escapeTemplate } from '@writ/doctrine';

/** A piece of the original's text: as written, or spliced in. `value` and `text` are expressions. */
export type Piece = string | { readonly value: string; readonly text: string };
export type Text = readonly Piece[];

/** Splits text at each `${…}`, which `resolve` turns into a piece. */
export function readText(written: string, resolve: (name: string) => Piece): Text {
  const pieces: Piece[] = [];
  for (const [index, part] of written.split(/(\$\$|\$\{[^{}]*\})/).entries()) {
    const piece = index % 2 === 0 ? part : part === '$$' ? '$' : resolve(part.slice(2, -1).trim());
    if (typeof piece === 'string' && typeof pieces.at(-1) === 'string') pieces.push(`${pieces.pop()}${piece}`);
    else if (piece !== '') pieces.push(piece);
  }
  return pieces;
}

/** The text, if nothing is spliced into it. */
export function literalOf(text: Text): string | undefined {
  return text.every((piece) => typeof piece === 'string') ? text.join('') : undefined;
}

/** A template that always gives text. */
export function toTemplate(text: Text): string {
  const parts = text.map((piece, index) => {
    if (typeof piece !== 'string') return template(text.length === 1 ? piece.text : piece.value);
    const escaped = String(escapeTemplate(piece));
    // A dollar sign just before a template would escape it.
    return index === text.length - 1 ? escaped : escaped.replace(/(?<!\$)\$+$/, (signs) => template(quote(signs)));
  });
  return parts.join('');
}

export function toExpression(text: Text): string {
  return text.map((piece) => (typeof piece === 'string' ? quote(piece) : piece.text)).join(' + ') || "''";
}

export const template = (expression: string): string => `\${${expression}}`;

function quote(text: string): string {
  return /^[^'\\\p{Cc}]*$/u.test(text) ? `'${text}'` : JSON.stringify(text);
}

/** Selects a key or an index. With `?`, one that is missing gives an empty optional. */
export function select(key: string, mark: '' | '?' = ''): string {
  if (/^(0|[1-9]\d{0,8})$/.test(key)) return `[${mark}${key}]`;
  return /^[A-Za-z_]\w*$/.test(key) && !RESERVED.has(key) ? `.${mark}${key}` : `[${mark}${quote(key)}]`;
}

const RESERVED = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);
