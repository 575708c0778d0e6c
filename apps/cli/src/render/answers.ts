import type { AnswerView } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { lines, oneLine, section, table } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';

const MOST_ANSWERS = 50;

const SAID: Record<AnswerView['kind'], string> = {
  approve: 'approved',
  reject: 'rejected',
  done: 'said that it took effect',
  retry: 'had it tried again',
  fail: 'gave it up',
};

/** Who approved, rejected or settled each step. */
export function renderAnswers(run: string, answers: readonly AnswerView[] = []): string {
  const rows = answers.slice(-MOST_ANSWERS).map(({ step, stepName, by, kind, reason, withPlan, note, answeredAt }) => {
    const said = reason === 'host' || reason === 'question' ? 'answered' : SAID[kind];
    const words = `${by} ${said}${withPlan ? ' with the plan' : ''}${note ? `: ${note}` : ''}`;
    return [dim(stepName ?? step), oneLine(words), dim(answeredAt)];
  });
  const hidden = answers.length - rows.length;
  const remedies = answers
    .filter(({ lacksOutput }) => lacksOutput)
    .map(({ step }) => `To give its output: ${cyan(`writ resolve ${run} ${shellWord(step)} --done --output JSON`)}`);
  return section(
    'Answers',
    lines(hidden > 0 && dim(`… ${hidden} earlier ones, which --json lists`), table(rows), ...remedies),
  );
}
