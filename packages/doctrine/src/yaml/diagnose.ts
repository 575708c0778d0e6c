import type { YAMLError } from 'yaml';
import type { Source } from '../source/source.ts';
import { lowerFirst } from '../wording.ts';

export const QUOTE_IT = 'Put the whole value in quotes.';

interface Cause {
  /** Its first group is what to underline. */
  readonly line: RegExp;
  readonly codes?: readonly YAMLError['code'][];
  readonly message: string;
  readonly hint: string;
}

/** What is usually behind a syntax error, told from the line that it is on. The first match wins. */
const CAUSES: readonly Cause[] = [
  { line: /^ *(\t)/d, message: 'a tab is used to indent', hint: 'YAML is indented with spaces only.' },
  { line: /^(```)/d, message: 'a Markdown fence cannot be part of YAML', hint: 'Remove the fence lines.' },
  { line: /^(<{7}|={7}|>{7})/d, message: 'a merge conflict is not resolved', hint: 'Keep one side of it.' },
  {
    line: /(?:^|[:-] )\s*[[{](?:[^"'$]|"[^"]*"|'[^']*')*(\$\{[^}]*\}?)/d,
    message: 'a template inside […] or {…} is not quoted',
    hint: 'Put that item in quotes, as in [a, "${b}"].',
  },
  { line: /[:[,-] ?([‘’“”])/d, message: 'curly quotes do not quote in YAML', hint: 'Use straight quotes.' },
  { line: /[:-] +(![^\s]*)/d, message: 'a value that starts with ! is read as a YAML tag', hint: QUOTE_IT },
  {
    line: /"[^"]*?(\\[^"\\nt])/d,
    codes: ['BAD_DQ_ESCAPE'],
    message: 'a backslash inside double quotes starts an escape',
    hint: 'Use single quotes, or write the backslash twice.',
  },
  {
    line: /: +((?:"[^"]*"|'[^']*') *[^\s#].*)/d,
    codes: ['UNEXPECTED_TOKEN'],
    message: 'a value that starts with a quote must end with it',
    hint: 'Put the whole value in the other kind of quotes.',
  },
  {
    line: /: +\S.*?(:)(?: |$)/d,
    codes: ['BLOCK_AS_IMPLICIT_KEY'],
    message: 'a colon inside an unquoted value is read as the end of a key',
    hint: QUOTE_IT,
  },
  { line: /[:-] +([@`%])/d, message: 'an unquoted value cannot start with this character', hint: QUOTE_IT },
  { line: /^[ -]*[\w-]+(:)[^\s/]/d, message: 'a space is missing after the colon', hint: 'Write key: value.' },
];

const MISALIGNED = new Set(['BAD_INDENT', 'BLOCK_AS_IMPLICIT_KEY', 'MULTILINE_IMPLICIT_KEY']);
const LONGEST_LINE = 1000;

/** Reports one problem for each run of neighbouring lines with errors: those after the first follow from it. */
export function reportSyntaxErrors(source: Source, errors: readonly YAMLError[], offset: number): void {
  let lastLine = -1;
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    const span = { start: offset + error.pos[0], end: offset + error.pos[1] };
    // YAML blames the end of the line before a tab.
    if (source.text.startsWith('\n\t', span.start)) span.start++;
    const { line, column } = source.locate(span);
    const follows = line <= lastLine + 1;
    lastLine = line;
    if (follows) continue;
    const lineStart = span.start - column + 1;
    const [text = ''] = source.text.slice(lineStart, lineStart + LONGEST_LINE).split('\n', 1);
    const cause = CAUSES.find(({ line, codes }) => (codes?.includes(error.code) ?? true) && line.test(text));
    const [start = 0, end = 0] = cause?.line.exec(text)?.indices?.[1] ?? [];
    if (cause) source.report({ start: lineStart + start, end: lineStart + end }, cause.message, cause.hint);
    else {
      const hint = MISALIGNED.has(error.code) ? 'Check the indentation of this line and the next.' : undefined;
      source.report(span, `this is not valid YAML: ${lowerFirst(error.message)}`, hint);
    }
  }
}

const STARTS_AS_JSON = /^\s*(?:\/[/*]|\{\s*["/])/;
const TEXT_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*|(?<![^\s,{[])(\/[/*])/g;

/** Where JSON has a comment, which YAML would take into the next key or the last value. */
export function findJsonComment(text: string): number | undefined {
  return STARTS_AS_JSON.test(text) ? text.matchAll(TEXT_OR_COMMENT).find(([, comment]) => comment)?.index : undefined;
}
