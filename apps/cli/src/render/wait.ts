import type { RunView, WaitView } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { aside, indent, lines, paragraphs, table } from '../terminal/layout.ts';
import { bold, cyan, dim, yellow } from '../terminal/style.ts';
import { renderLanded } from './agents.ts';
import { renderAhead, sparesQuestions } from './ahead.ts';
import { renderChanges } from './changes.ts';
import { effectWord, resourcesOf, statusMark } from './marks.ts';
import { renderValue } from './value.ts';

interface Reason {
  readonly title: string;
  /** The commands that answer it, each with what it does. */
  answers?(run: string, step: string): [command: string, meaning: string][];
}

const REASONS: Record<WaitView['reason'], Reason> = {
  approval: {
    title: 'needs approval',
    answers: (run, step) => [
      [`writ approve ${run} ${step}`, 'go on'],
      [`writ reject ${run} ${step}`, 'refuse'],
    ],
  },
  in_doubt: {
    title: 'is in doubt',
    answers: (run, step) => [
      [`writ resolve ${run} ${step} --done`, 'it took effect; --output JSON for later steps'],
      [`writ resolve ${run} ${step} --retry`, 'it did not: do it again'],
      [`writ resolve ${run} ${step} --fail`, 'give the step up'],
    ],
  },
  budget: { title: 'has reached the budget' },
  host: {
    title: 'waits for the host',
    answers: (run, step) => [[`writ respond ${run} ${step} --text TEXT`, 'answer; --data JSON for a schema']],
  },
  question: {
    title: 'has a question',
    answers: (run, step) => [[`writ respond ${run} ${step} --text TEXT`, 'answer, in the same conversation']],
  },
  lock: { title: 'waits for a lock' },
  timer: { title: 'waits for a timer' },
};

/** Everything that a run waits for, and the commands that answer. Nothing is left out, since `--all` approves it. */
export function renderWaits(run: RunView, alreadyShown?: string): string {
  const { id, waiting } = run;
  const approvals = waiting.filter(({ reason }) => reason === 'approval').length;
  return paragraphs(
    ...waiting.map((wait) =>
      paragraphs(wait.step !== alreadyShown && renderWait(wait), indent(renderAnswers(id, wait))),
    ),
    approvals > 1 && `To approve all ${approvals}: ${cyan(`writ approve ${id} --all`)}`,
    renderAhead(run),
    sparesQuestions(run) && `To approve all that is shown: ${cyan(`writ approve ${id} --plan`)}`,
  );
}

/** What one step waits for, with exactly what it would do. */
export function renderWait({
  step,
  stepName,
  reason,
  message,
  until,
  write,
  landed,
  envelope,
  approvers = [],
}: WaitView): string {
  const title = `${step ? `Step ${stepName ?? step}` : 'The run'} ${REASONS[reason].title}`;
  const details = lines(
    message,
    until && dim(`until ${until}`),
    write && renderWrite(write),
    ...approvers.filter(({ from, count, selfApprove }) => from || count > 1 || !selfApprove).map(renderApprovers),
    landed && `\n${renderLanded({ landed })}`,
    envelope && renderValue(Object.fromEntries(Object.entries(envelope).filter(([, value]) => value !== null))),
  );
  return lines(`${statusMark('waiting')} ${bold(title)}`, indent(details));
}

function renderApprovers(tally: NonNullable<WaitView['approvers']>[number]): string {
  const { from, count, selfApprove, approvedBy, missing, awaited = [] } = tally;
  const who = `${from ? ` from ${from.join(', ')}` : ''}${selfApprove ? '' : ", not counting the run's starter"}`;
  return lines(
    `${bold(`${count - missing} of ${count}`)} approved${who}`,
    approvedBy.length > 0 && indent(`${dim('approved by')} ${approvedBy.join(', ')}`),
    awaited.length > 0 && indent(`${dim(`needs ${missing} of`)} ${awaited.join(', ')}`),
    awaited.length > 0 &&
      awaited.length < missing &&
      indent(yellow('The rule names too few others. Unless more are in its groups by their sign-in, reject it.')),
  );
}

function renderAnswers(run: string, { reason, step }: WaitView): string {
  const answers = REASONS[reason].answers?.(run, shellWord(step)) ?? [];
  return table(answers.map(([command, meaning]) => [cyan(command), dim(`# ${meaning}`)]));
}

function renderWrite(write: NonNullable<WaitView['write']>): string {
  const { action, operation, effect, transport, endpoint, params, pinned = {}, changes = [] } = write;
  // A whole new text is easier to judge by its diff.
  const isInDiff = (value: unknown) =>
    typeof value === 'string' && value.includes('\n') && changes.some(({ after }) => after === value);
  const shown = Object.fromEntries(Object.entries(params).filter(([, value]) => !isInDiff(value)));
  const facts = aside(
    operation !== action && `as ${operation}`,
    transport,
    endpoint,
    write.undo && `its undo ${write.undo}`,
  );
  return lines(
    [bold(action), resourcesOf(write), effectWord(effect), facts].filter(Boolean).join('  '),
    Object.keys(shown).length > 0 && indent(renderValue(shown)),
    Object.keys(pinned).length > 0 && indent(renderValue({ 'resolved to': pinned })),
    write.details && indent(renderValue(write.details)),
    indent(renderChanges(changes)),
  );
}
