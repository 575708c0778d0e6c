import type { Receipt, Statement } from '@writ/sdk';
import { aside, lines, oneLine, paragraphs, section, table } from '../terminal/layout.ts';
import { bold, dim, yellow } from '../terminal/style.ts';

/** What a receipt says, for a person who has nothing but the file. */
export function renderReceipt({ subject, predicate }: Statement): string {
  const { run, gates, agents, answers, actions } = predicate as unknown as Receipt;
  const rows = (heading: string, cells: readonly (string | null | false)[][]) =>
    section(heading, table(cells.map((row) => row.map((cell) => cell && oneLine(cell)))));
  const label = (reported: boolean) => reported && yellow('reported');
  return paragraphs(
    lines(
      `${bold(oneLine(run.capability))} ${run.status} ${dim(run.id)}`,
      aside(`started ${run.startedAt}`, run.by && `by ${oneLine(run.by)}`, run.commit && `at ${run.commit}`),
      run.workload && aside(`from the CI job ${oneLine(run.workload)}`),
      run.reported && `${aside(...[run.reported.job, run.reported.actor ?? ''].map(oneLine))} ${label(true)}`,
    ),
    rows(
      'Subjects',
      subject.map(({ name, digest }) => [name, Object.entries(digest).flat().join(' ')]),
    ),
    rows(
      'Gates',
      gates.map(({ step, gate, verdict, tree }) => [step, gate, verdict, tree && `on tree ${tree}`]),
    ),
    rows(
      'Agents',
      agents.map(({ step, agent, model, reported }) => [step, agent, model ?? 'model unknown', label(reported)]),
    ),
    rows(
      'Answers',
      answers.map(({ step, by, kind, note }) => [step, by, kind, note]),
    ),
    rows(
      'Actions',
      actions.map(({ step, action, resources, outcome, approvedBy, overriddenBy, reported }) => [
        ...[step, `${action} ${resources.join(', ')}`, outcome, label(reported)],
        ...[approvedBy && `approved by ${approvedBy}`, overriddenBy && `overridden by ${overriddenBy}`],
      ]),
    ),
  );
}
