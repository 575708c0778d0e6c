import type { ErrorData, RunView, StepView } from '@writ/sdk';
import { aside, count, lines, oneLine, section, table, truncate } from '../terminal/layout.ts';
import { bold, cyan, dim, yellow } from '../terminal/style.ts';
import { filledLabel } from './label.ts';
import { elapsed, outcomeWords, statusMark } from './marks.ts';
import { branches, segmentOf } from './tree.ts';

const WIDEST_LABEL = 64;
const WIDEST_MESSAGE = 200;
const MOST_FAILURES = 20;

/** A run in one line. */
export function renderHeadline(run: RunView): string {
  const { id, capability, status, startedAt, endedAt } = run;
  const overrides = run.overrides?.map(({ by, reason }) => `override by ${by}: ${JSON.stringify(reason)}`) ?? [];
  return `${statusMark(status)} ${bold(capability)} ${outcomeWords(run)}  ${aside(elapsed(startedAt, endedAt), `run ${id}`, ...overrides)}`;
}

/** What to type after an interruption. In a cluster, that only stops following the run. */
export function renderWayOn({ id, status }: RunView): string {
  const resume = cyan(`writ resume ${id}`);
  if (status === 'interrupted') return `To go on: ${resume}`;
  return lines(`The run goes on. To follow it: ${resume}`, `To stop it: ${cyan(`writ cancel ${id}`)}`);
}

export function renderSteps(steps: readonly StepView[]): string {
  return table(
    branches(steps).map(({ node, lead }) => [
      `${lead}${statusMark(node.status)} ${dim(segmentOf(node))}`,
      truncate(oneLine(filledLabel(node.label, { ...node, ...node.action })), WIDEST_LABEL),
      dim(node.transport ?? node.strategy ?? ''),
      aside(
        elapsed(node.startedAt, node.endedAt),
        node.agent && (node.agent.reason === 'named' ? node.agent.name : `${node.agent.name} (${node.agent.reason})`),
        node.tries !== undefined && count(node.tries, 'try', 'tries'),
        node.error?.code,
      ),
    ]),
  );
}

/** Why steps failed, where the run's own error does not say: it went on without them. */
export function renderOtherFailures({ steps, error }: RunView): string {
  const stepsOf = ({ step, failures = [] }: ErrorData): unknown[] => [step, ...failures.flatMap(stepsOf)];
  const told = new Set(error && stepsOf(error));
  const rows = steps.flatMap(({ path, stepName, status, error }) =>
    // A compound that only passes on its children's errors has nothing to add.
    status === 'failed' && error && !told.has(path) && stepsOf(error).every((step) => (step ?? path) === path)
      ? [[dim(stepName ?? path), truncate(oneLine(error.message), WIDEST_MESSAGE)]]
      : [],
  );
  const hidden = rows.length - MOST_FAILURES;
  return section(
    told.size > 0 ? 'Other steps that failed' : 'Steps that failed',
    lines(table(rows.slice(0, MOST_FAILURES)), hidden > 0 && dim(`… and ${hidden} more, which --json lists`)),
  );
}

/** Why each strategy chose as it did, the top-level one first. */
export function renderDecisions({ capability, decisions, steps }: RunView): string {
  return table(
    [{ path: capability, decisions }, ...steps].flatMap(({ path, decisions = [] }) =>
      decisions.map((reason) => [dim(path), oneLine(reason)]),
    ),
  );
}

export function renderUnknownOutcomes({ unknownOutcomes, waiting }: RunView): string {
  const shown = new Set(waiting.map(({ step }) => step));
  const unknown = unknownOutcomes.filter(({ step }) => !shown.has(step));
  return lines(...unknown.map(({ step, operation }) => yellow(`? ${operation} in step ${step} may have taken effect`)));
}

/** What the run's agents have reported. A cost that is not known is never shown as zero. */
export function renderUsage({ usage, steps }: RunView): string {
  if (!usage) return '';
  const { inputTokens, outputTokens, usd, unmetered } = usage;
  const used = [
    inputTokens !== null && count(inputTokens + (outputTokens ?? 0), 'token'),
    usd !== null && (usd > 0 && usd < 0.01 ? 'under $0.01' : `$${usd.toFixed(2)}`),
  ];
  const nameOf = (path: string) => steps.find((step) => step.path === path)?.stepName ?? path;
  const known = used.filter(Boolean).join(' and ');
  return dim(
    lines(
      known && `Agents used ${known}.`,
      unmetered.length > 0 && `Unmetered, with no cost reported: ${unmetered.map(nameOf).join(', ')}`,
    ),
  );
}
