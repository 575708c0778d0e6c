import type { StepDetail } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { aside, oneLine, paragraphs, section } from '../terminal/layout.ts';
import { bold, dim } from '../terminal/style.ts';
import { renderAnswers } from './answers.ts';
import { renderError } from './error.ts';
import { filledLabel } from './label.ts';
import { elapsed, statusMark, statusWord } from './marks.ts';
import { renderSteps } from './run.ts';
import { renderValue } from './value.ts';

/** One step, with all that it was given and all that it gave. */
export function renderStep(step: StepDetail): string {
  const { run, path, stepName, status, action, output, error, steps, depth } = step;
  const label = oneLine(filledLabel(step.label, { ...step, ...action }));
  const facts = aside(`step ${stepName ?? path}`, step.transport, elapsed(step.startedAt, step.endedAt));
  return paragraphs(
    `${statusMark(status)} ${bold(label)} ${statusWord(status)}  ${facts}`,
    action && section('Action', renderValue(action)),
    section('Steps', renderSteps(steps.map((each) => ({ ...each, depth: each.depth - depth - 1 })))),
    renderAnswers(run, step.answers),
    section('Output', output !== null && renderValue(output)),
    error && renderError(error),
    step.startedAt && dim(`What it printed: writ logs ${run} ${shellWord(path)}`),
  );
}
