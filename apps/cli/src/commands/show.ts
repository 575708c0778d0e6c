import type { Json, RunView } from '@writ/sdk';
import { RUN_ARG, TABLE_FLAG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { reply } from '../frame/reply.ts';
import { runInMarkdown } from '../markdown/run.ts';
import { renderLastMessages } from '../render/agents.ts';
import { renderAnswers } from '../render/answers.ts';
import { renderError } from '../render/error.ts';
import { renderBranches } from '../render/lanes.ts';
import { ago } from '../render/marks.ts';
import {
  renderDecisions,
  renderHeadline,
  renderOtherFailures,
  renderSteps,
  renderUnknownOutcomes,
  renderUsage,
  renderWayOn,
} from '../render/run.ts';
import { renderStep } from '../render/step.ts';
import { renderTable, tableOf } from '../render/tables.ts';
import { renderUndone } from '../render/undo.ts';
import { renderValue } from '../render/value.ts';
import { renderWaits } from '../render/wait.ts';
import { lines, paragraphs, section } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: {
    run: RUN_ARG,
    step: { help: "One step, whole: a path, an id or an item's name", optional: true, complete: 'step' },
  },
  flags: {
    format: { value: 'FORMAT', choices: ['text', 'markdown'], help: 'How to show the run' },
    table: TABLE_FLAG,
    cursor: { value: 'CURSOR', help: 'The next 1,000 steps' },
    value: { value: 'HASH', help: 'Print the large output that an outputRef names' },
  },
  examples: ['writ show last', 'writ show last checks'],
  async run({ args: { run, step }, flags: { format, table, cursor, value: hash } }, { writ, server }) {
    if (format === 'markdown' && (hash || step !== undefined))
      throw usageError('--format markdown shows a whole run', 'show');
    if (table) {
      if (format || hash || step !== undefined) throw usageError("--table shows only a run's output", 'show');
      const { formatTable, NO_TABLE } = await import('../drive/table.ts');
      const shown = await writ.show({ run });
      const text = shown.data && (await formatTable(shown.data.outputs, table));
      if (shown.data && !text) throw usageError(`run ${shown.data.id} ${NO_TABLE}`, 'show');
      return reply(shown, () => text?.trimEnd() ?? '');
    }
    if (hash) return reply(await writ.value({ run, hash }), ({ value }) => JSON.stringify(value, null, 2));
    if (step !== undefined) return reply(await writ.showStep({ run, step }), renderStep);
    return reply(await writ.show({ run, cursor }), (view) =>
      format === 'markdown' ? runInMarkdown(view, server) : render(view),
    );
  },
});

function render(run: RunView): string {
  const filled = (value: Json) => value !== null && JSON.stringify(value) !== '{}' && renderValue(value);
  const table = tableOf(run.outputs);
  return paragraphs(
    lines(
      renderHeadline(run),
      dim(
        `  started ${ago(run.startedAt)} by ${run.actor === 'agent' ? 'an agent' : 'a person'}${run.by ? ` (${run.by})` : ''}, at ${run.startedAt}`,
      ),
      run.repo && dim(`  on commit ${run.repo.commit} of ${run.repo.url}`),
      run.workload && dim(`  by the job ${run.workload}, as ${run.by}`),
      run.reported && dim(`  reported: ${[run.reported.job, run.reported.actor].filter(Boolean).join(' of ')}`),
      run.prunedAt && dim(`  pruned ${ago(run.prunedAt)}: its large values and logs are gone`),
      run.continues && dim(`  continues run ${run.continues}`),
    ),
    section('Inputs', filled(run.inputs)),
    section(
      'Steps',
      lines(renderSteps(run.steps), run.cursor && dim(`More: writ show ${run.id} --cursor ${run.cursor}`)),
    ),
    renderLastMessages(run),
    renderAnswers(run.id, run.answers),
    section('Decisions', renderDecisions(run)),
    section('Outputs', table ? renderTable(table) : filled(run.outputs)),
    run.status === 'failed' && run.error && renderError(run.error),
    renderOtherFailures(run),
    renderWaits(run),
    renderUndone(run),
    renderUnknownOutcomes(run),
    renderBranches(run),
    renderUsage(run),
    run.status === 'interrupted' && renderWayOn(run),
  );
}
