import type { RunView, UndoPreview } from '@writ/sdk';
import { indent, lines, oneLine, paragraphs, table } from '../terminal/layout.ts';
import { bold, cyan, dim, green, yellow } from '../terminal/style.ts';

type Row = UndoPreview['later'][number];

const NOTHING = 'The run has no write that is still to be undone.';

/** What an undo or a rollback has taken back, and what it has left. */
export function renderUndone({ undone, left = [] }: RunView): string {
  if (!undone) return '';
  return lists({ undone, left }, 'Undone', 'Left') || NOTHING;
}

export function renderUndoPreview({ later, ...report }: UndoPreview): string {
  const text = paragraphs(
    lists(report, 'Would be undone', 'Would be left'),
    section('Known once the newer writes are undone', cyan('?'), later, () => ''),
  );
  return paragraphs(text || NOTHING, dim('Nothing has been written.'));
}

function lists({ undone, left }: Omit<UndoPreview, 'later'>, done: string, kept: string): string {
  return paragraphs(
    section(done, green('✓'), undone, ({ action }) => (action ? '' : dim('is already as it was'))),
    section(kept, yellow('!'), left, ({ reason }) => oneLine(reason)),
  );
}

function section<Each extends Row>(title: string, mark: string, rows: readonly Each[], remark: (row: Each) => string) {
  const cells = rows.map((row) => [
    `${mark} ${oneLine(row.subject)}`,
    dim(`${row.operation} in step ${row.stepName ?? row.step}`),
    remark(row),
  ]);
  return rows.length > 0 && lines(bold(title), indent(table(cells)));
}
