import type { Json, RunView, StepView } from '@writ/sdk';
import { renderError } from '../render/error.ts';
import { filledLabel } from '../render/label.ts';
import { renderBranches } from '../render/lanes.ts';
import { elapsed, outcomeWords, pageOf } from '../render/marks.ts';
import { renderOtherFailures, renderUnknownOutcomes, renderUsage } from '../render/run.ts';
import { tableOf } from '../render/tables.ts';
import { renderValue } from '../render/value.ts';
import { renderWaits } from '../render/wait.ts';
import { printable } from '../terminal/style.ts';
import { tableInMarkdown } from './table.ts';
import { block, document, span, stepList } from './text.ts';

/** A run for a pull request's comment or a job's summary. With its server, it links to the run's page. */
export function runInMarkdown(run: RunView, server: string | undefined): string {
  const { id, by, repo, reported } = run;
  const filled = (value: Json) => value !== null && JSON.stringify(value) !== '{}' && renderValue(value);
  const table = tableOf(run.outputs);
  const facts = [
    server ? `Run [${span(id)}](${pageOf(server, id)})` : `Run ${span(id)}`,
    by && `started by ${span(by)}`,
    repo && `on ${span(repo.commit.slice(0, 12))} of ${span(repo.url)}`,
    reported && `reported as the job ${span(reported.job)}${reported.actor ? ` of ${span(reported.actor)}` : ''}`,
  ];
  return document(
    `### ${span(run.capability)} ${printable(outcomeWords(run), false)}`,
    `${facts.filter(Boolean).join(', ')}.`,
    block('Error', run.status === 'failed' && run.error && renderError(run.error)),
    block('Waiting', renderWaits(run)),
    server && run.waiting.length > 0 && `Answer on the run's page, or add ${span(`--server ${server}`)}.`,
    block('Not known', renderUnknownOutcomes(run)),
    table && `#### Outputs\n\n${tableInMarkdown(table)}`,
    block('Inputs', filled(run.inputs)),
    '#### Steps',
    stepList(run.steps, row),
    run.cursor && `More: ${span(`writ show ${id} --cursor ${run.cursor}`)}`,
    block('Failures', renderOtherFailures(run)),
    block('Outputs', !table && filled(run.outputs)),
    block('Branches', renderBranches(run)),
    block('Usage', renderUsage(run)),
  );
}

function row(step: StepView): string {
  const { path, stepName, label, status, startedAt, endedAt } = step;
  const facts = [status === 'failed' || status === 'waiting' ? `**${status}**` : status, elapsed(startedAt, endedAt)];
  return `${span(stepName ?? path)} ${span(filledLabel(label, { ...step, ...step.action }))}: ${facts.filter(Boolean).join(', ')}`;
}
