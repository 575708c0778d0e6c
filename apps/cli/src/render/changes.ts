import type { PlannedStep } from '@writ/sdk';
import { structuredPatch } from 'diff';
import { lines } from '../terminal/layout.ts';
import { bold, cyan, dim, green, red, type Style } from '../terminal/style.ts';

type Change = NonNullable<PlannedStep['changes']>[number];

const STYLES: Record<string, Style> = { '+': green, '-': red, '\\': dim };

export const colourPatchLine = (line: string): string => STYLES[line.charAt(0)]?.(line) ?? line;

/** Past this many edits the search for the shortest diff is too slow, and the whole text is shown as replaced. */
const MOST_EDITS = 2000;

/** Each change as a unified diff. */
export function renderChanges(changes: readonly Change[] = []): string {
  return lines(...changes.map(unifiedDiff));
}

function unifiedDiff({ subject, before, after }: Change): string {
  const note = before === null ? ' (new)' : after === null ? ' (removed)' : '';
  // A value that is not a file has no last newline on either side, and that is not news.
  const unended = ![before, after].some((text) => text?.endsWith('\n'));
  const [old = '', next = ''] = [before, after].map((text) => (text && unended ? `${text}\n` : (text ?? '')));
  const patch = structuredPatch('', '', old, next, '', '', { context: 3, maxEditLength: MOST_EDITS });
  const hunks = (patch?.hunks ?? [replacement(old, next)]).flatMap((hunk) => [
    cyan(`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`),
    ...hunk.lines.map(colourPatchLine),
  ]);
  return [bold(subject) + dim(note), ...hunks].join('\n');
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

function replacement(before: string, after: string) {
  const marked = (sign: string, text: string) =>
    (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => sign + line);
  const [removed, added] = [marked('-', before), marked('+', after)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] };
}
