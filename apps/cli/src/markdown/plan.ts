import type { PlannedStep, PlanView } from '@writ/sdk';
import { renderError, renderWarning } from '../render/error.ts';
import { filledLabel } from '../render/label.ts';
import { details, MAYBE, placeOf, STATES, summary } from '../render/plan.ts';
import { paragraphs } from '../terminal/layout.ts';
import { printable } from '../terminal/style.ts';
import { block, document, span, stepList } from './text.ts';

const VERDICTS = { allow: undefined, ask: '**needs approval**', deny: '**denied**' };

/** A plan for a pull request's comment or a job's summary. */
export function planInMarkdown(plan: PlanView): string {
  const { capability, steps, warnings, error } = plan;
  return document(
    `### Plan for ${span(capability)}`,
    printable(summary(steps), false)
      .replace(/^[+=?–✓✗] /, '')
      .replace(/ {3}([+=?–✓✗] )?/g, ', ')
      .replace('\n', '. '),
    plan.digest && !error && `To run exactly this: ${span(`--digest ${plan.digest}`)}`,
    block('Why it would fail', error && renderError(error)),
    ...(plan.diffs ?? []).map((diff) => block(span(placeOf(diff)), diff.patch.trimEnd(), 'diff')),
    stepList(steps, row),
    block('Warnings', paragraphs(...warnings.map(renderWarning))),
    ...steps.map((step) =>
      block(`Step ${span(step.stepName ?? step.path)}`, details(step), step.changes?.length ? 'diff' : 'text'),
    ),
  );
}

function row(step: PlannedStep): string {
  const { state, path, label, effect, verdict, mayBe } = step;
  const judged = mayBe ? `**${MAYBE[mayBe]}**` : verdict && VERDICTS[verdict];
  const facts = [STATES[state].words, effect !== 'read' && effect, judged].filter(Boolean);
  return `${span(step.stepName ?? path)} ${span(filledLabel(label, step))}: ${facts.join(', ')}`;
}
