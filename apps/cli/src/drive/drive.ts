import type { DriveOptions, Envelope, Json, RunView } from '@writ/sdk';
import type { Reply, Session } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { renderLastMessages } from '../render/agents.ts';
import { renderError } from '../render/error.ts';
import { renderBranches } from '../render/lanes.ts';
import { renderHeadline, renderOtherFailures, renderUnknownOutcomes, renderUsage, renderWayOn } from '../render/run.ts';
import { renderTable, tableOf } from '../render/tables.ts';
import { renderUndone } from '../render/undo.ts';
import { renderResult } from '../render/value.ts';
import { paragraphs } from '../terminal/layout.ts';
import type { Screen } from '../terminal/screen.ts';
import { type Detail, showProgress } from './progress.ts';
import type { TableFormat } from './table.ts';

type Move = (options: DriveOptions) => Promise<Envelope<RunView>>;

export const RUN_ARG = { help: 'A run: its id, a unique prefix, or last', complete: 'run' } as const;
export const OVERRIDE_FLAG = { value: 'REASON', help: 'Pass the rules that let you override them. It is recorded' };
export const TABLE_FLAG = {
  value: 'FORMAT',
  choices: ['markdown', 'csv'],
  help: "Print the run's output, a list of records, as a table",
} as const;
export const VERBOSE_FLAG = { short: 'v', help: 'Show every step, and what programs print' };

/** Makes a run move while showing its progress. On a terminal it asks for each approval and goes on. */
export async function drive(
  session: Session,
  first: Move,
  detail: Detail = 'steps',
  narrow = (envelope: Envelope<RunView>) => envelope,
  table?: TableFormat,
): Promise<Reply & { envelope: Envelope<RunView> }> {
  const signal = session.interruption();
  const watch = (move: Move) => {
    const progress = showProgress(session.err, detail, signal);
    return move({ signal, onEvent: progress.onEvent }).finally(progress.stop);
  };

  let envelope = await watch(first);
  let declined: string | undefined;
  while (envelope.error?.code === 'waiting' && envelope.data && session.interactive) {
    const { id, waiting } = envelope.data;
    const approvals = waiting.filter(({ reason }) => reason === 'approval');
    const [wait] = approvals;
    if (!wait) break;
    // Who may answer is for the approvers' own command to find out.
    if (wait.approvers?.some(({ from, count, selfApprove }) => from || count > 1 || !selfApprove)) break;
    const answer = await (await import('./ask.ts')).askApproval(session, wait, approvals.length);
    if (!answer) {
      declined = wait.step;
      break;
    }
    envelope = await watch((options) =>
      session.writ[answer]({ run: id, step: wait.step, digest: wait.digest }, options),
    );
  }
  envelope = narrow(envelope);
  return { envelope, show: () => showEnding(session, envelope, detail, declined, table) };
}

export const detailOf = ({ verbose }: { readonly verbose: boolean }): Detail => (verbose ? 'everything' : 'steps');

async function showEnding(
  session: Session,
  envelope: Envelope<RunView>,
  detail: Detail,
  declined?: string,
  table?: TableFormat,
) {
  const { data: run, error } = envelope;
  if (!run) return reply(envelope).show(session);
  const isPaused = error?.code === 'waiting' || error?.code === 'interrupted';
  const text = paragraphs(
    renderLastMessages(run),
    // One operation is a run of one step, which needs no naming.
    error && !isPaused && renderError(detail === 'none' ? { ...error, step: undefined } : error),
    renderOtherFailures(run),
    run.waiting.length > 0 && (await import('../render/wait.ts')).renderWaits(run, declined),
    renderUndone(run),
    renderUnknownOutcomes(run),
    renderBranches(run),
    renderUsage(run),
    (detail !== 'none' || isPaused) && renderHeadline(run),
    error?.code === 'interrupted' && renderWayOn(run),
  );
  if (text) session.err.print(detail === 'none' ? text : `\n${text}`);
  if (table && run.status === 'succeeded') {
    const { formatTable, NO_TABLE } = await import('./table.ts');
    const formatted = await formatTable(run.outputs, table);
    if (formatted) return session.out.printExact(formatted);
    session.err.print(`The run ${NO_TABLE}.`);
  }
  // An undo's outputs are the lists above.
  const isUndo = run.undone !== undefined && run.capability.startsWith('undo ');
  const hasOutputs = !isUndo && (detail === 'none' || !['null', '{}'].includes(JSON.stringify(run.outputs)));
  if (run.status === 'succeeded' && hasOutputs && !(error && run.outputs === null))
    printResult(session.out, run.outputs);
}

/** A person gets it laid out, and a pipe gets JSON. Text is text for both. */
function printResult(out: Screen, value: Json): void {
  const table = out.isTerminal && tableOf(value);
  if (table) out.print(renderTable(table));
  else if (out.isTerminal || typeof value === 'string') out.print(renderResult(value, out.columns));
  else out.printJson(value, 2);
}
