import type { ErrorData } from '@writ/sdk';
import { count, indent, lines, paragraphs, width } from '../terminal/layout.ts';
import { bold, cyan, dim, red, type Style, yellow } from '../terminal/style.ts';

const MOST_CAUSES = 50;
const EXCERPT = { before: 60, after: 60 };

/** An error with its place and hint, and the same for each of its causes. */
export function renderError(error: ErrorData): string {
  const { failures = [], ...head } = error;
  const [first] = failures;
  // A list of a file's problems has no message of its own: it leads with the first.
  if (first && error.message.startsWith(first.message) && error.step === first.step) {
    const hint = error.hint !== first.hint && error.hint;
    const total = failures.length > 1 && count(failures.length, 'error');
    return paragraphs(...bounded(failures, renderError), hint && indent(hint), total && bold(total));
  }
  const isRepeated = failures.length === 1 && first?.message === error.message;
  return problem(`${bold(red('error'))}: `, red, head, isRepeated ? [] : failures);
}

export function renderWarning(warning: ErrorData): string {
  return problem(`${bold(yellow('warning'))}: `, yellow, warning, []);
}

function problem(lead: string, colour: Style, error: ErrorData, causes: readonly ErrorData[]): string {
  const [headline = '', ...more] = error.message.trimEnd().split('\n');
  const { position, step, stepName, hint } = error;
  const place = [
    position && cyan(`${position.file}:${position.line}:${position.column}`),
    step && `in step ${stepName ?? step}`,
  ];
  const cause = (each: ErrorData) => problem(red('✗ '), colour, each, each.failures ?? []);
  const details = lines(
    ...more,
    place.filter(Boolean).join(' '),
    position && excerpt(position, colour),
    ...bounded(causes, cause),
    hint,
  );
  return lines(lead + bold(headline), indent(details));
}

function bounded(errors: readonly ErrorData[], render: (error: ErrorData) => string): string[] {
  const hidden = errors.length - MOST_CAUSES;
  const shown = errors.slice(0, MOST_CAUSES).map(render);
  return hidden > 0 ? [...shown, dim(`… and ${hidden} more, which --json lists`)] : shown;
}

function excerpt({ excerpt: text, line, column, length = 1 }: NonNullable<ErrorData['position']>, colour: Style) {
  if (text === undefined) return undefined;
  const source = text.replaceAll('\t', ' ');
  const at = column - 1;
  const [start, end] = [Math.max(0, at - EXCERPT.before), at + EXCERPT.after];
  const before = (start > 0 ? '…' : '') + source.slice(start, at);
  const after = source.slice(at, end) + (end < source.length ? '…' : '');
  const underline = '^'.repeat(Math.max(1, width(after.slice(0, length))));
  return lines(
    `${dim(`${line} |`)} ${before}${after}`,
    `${dim(`${' '.repeat(String(line).length)} |`)} ${' '.repeat(width(before))}${colour(underline)}`,
  );
}
