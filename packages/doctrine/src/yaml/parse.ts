import { Composer, type CST, Lexer, Parser } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Source, Span } from '../source/source.ts';
import { buildTree } from './build.ts';
import { findJsonComment, reportSyntaxErrors } from './diagnose.ts';
import type { Tree } from './tree.ts';

/** Parses a source, or a part of it. It gives nothing if the syntax is broken, and reports why. */
export function parseYaml(source: Source, part: Span = { start: 0, end: source.text.length }): Tree | undefined {
  if (!source.readable) return undefined;
  const text = source.text.slice(part.start, part.end);
  const at = (offset: number) => ({ start: part.start + offset, end: part.start + offset + 1 });
  const comment = findJsonComment(text);
  if (comment !== undefined) {
    source.report(at(comment), 'a comment cannot start with // or /*', 'Remove it, or start it with #.');
    return undefined;
  }
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let strays = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === 'error') strays++;
    }
    if (strays > 0) break;
    if (parser.stack.length > LIMITS.nesting + 2) {
      source.report(at(parser.offset - 1), `this is nested deeper than the limit of ${LIMITS.nesting} levels`);
      return undefined;
    }
  }
  tokens.push(...parser.end());
  // The failsafe schema leaves every scalar as text. Duplicate keys are found later, in linear time.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const [document, ...others] = composer.compose(tokens, true, text.length);
  if (!document) return undefined;
  if (document.errors.length > 0) {
    const lookalike = /^[ -]*(?:\w[\w-]*:)?[\u00A0\u2000-\u200B\u3000]/m.exec(text);
    if (lookalike) reportLookalike(source, at(lookalike.index + lookalike[0].length - 1));
    else reportSyntaxErrors(source, document.errors, part.start);
    return undefined;
  }
  const second = others.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (second) source.report(at(second.range[0]), 'a second YAML document starts here', 'Remove the --- line.');
  return buildTree(source, document.contents, part.start);
}

function reportLookalike(source: Source, span: Span): void {
  source.report(span, 'this is a non-breaking or other special space', 'Replace each one with a plain space.');
}
