import { type Json, WritError } from '@writ/kernel';
import { lackingOutput } from '../../model/state/history.ts';
import { shownPath } from '../../model/state/paths.ts';
import { lineage, type RunState } from '../../model/state/state.ts';

/** The write that gets an output at last, and the step that must start again to take it. */
export function chooseSupplied(state: RunState, { step, output }: { step: string; output: Json }) {
  const answer = lackingOutput(state).findLast(({ path }) => shownPath(path) === step);
  const node = answer && state.nodes.get(answer.path);
  if (!answer?.key || !node) throw new WritError('conflict', `step "${step}" lacks no output`);
  const whole = lineage(node).find(({ parent }) => !parent?.item.wraps) ?? node;
  const isBuiltOn =
    whole.parent && lineage(whole.parent).some(({ item }) => item.kind === 'compound' && item.strategy.steers);
  if (isBuiltOn || answer.key !== node.key) {
    const message = `the output of step "${step}" cannot be given any more: a loop or an agent has gone on without it`;
    throw new WritError('conflict', message, { hint: 'Start a new run for what is left to do.' });
  }
  return { steps: [whole], supplied: { key: answer.key, output } };
}
