import type { Span } from '../source/source.ts';

/** The YAML between two `---` lines at the top of a text, and where the rest begins. */
export function findFrontMatter(text: string): { readonly yaml: Span; readonly end: number } | undefined {
  const start = /^---[ \t]*\n/.exec(text)?.[0].length;
  const closing = start === undefined ? null : /^---[ \t]*$/m.exec(text.slice(start));
  if (start === undefined || !closing) return undefined;
  return { yaml: { start, end: start + closing.index }, end: start + closing.index + closing[0].length };
}

/** The first paragraph that is not a heading, a comment or code, on one line. */
export function firstParagraph(markdown: string): string | undefined {
  return markdown
    .slice(findFrontMatter(markdown)?.end)
    .replace(/^#{1,6}(?:[ \t\u00A0].*)?$/gm, '')
    .split(/\n[ \t]*\n/)
    .map((block) => block.trim())
    .find((block) => block !== '' && !/^(?:<|```|~~~|\[?!\[|---)|\n[=-]+$/.test(block))
    ?.replace(/\s+/g, ' ');
}
