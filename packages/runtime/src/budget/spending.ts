import type { Usage } from '@writ/engine-api';
import type { Step } from '../model/context.ts';
import { note, noted, noteRun, runNoted } from '../model/notes.ts';
import { shownPath } from '../model/state/paths.ts';
import type { Node, RunState } from '../model/state/state.ts';

const UNKNOWN: Usage = { inputTokens: null, outputTokens: null, usd: null };

export const runUsage = (state: RunState) => runNoted(state, 'usage');
export const stepUsage = (node: Node): Usage => noted(node, 'usage') ?? UNKNOWN;
export const tokensOf = ({ inputTokens, outputTokens }: Usage) => (inputTokens ?? 0) + (outputTokens ?? 0);

/** Takes one turn's running totals. They are journaled as they come, so a turn that is cut short still counts. */
export function openMeter(step: Step): (usage: Usage) => void {
  let last = UNKNOWN;
  return (usage) => {
    note(step, 'usage', grown(stepUsage(step.node), last, usage));
    const total = runUsage(step.run.state);
    noteRun(step.run, 'usage', { ...grown(total ?? UNKNOWN, last, usage), unmetered: total?.unmetered ?? [] });
    last = grown(last, last, usage);
  };
}

export function markUnmetered(step: Step): void {
  const { unmetered, ...usage } = runUsage(step.run.state) ?? { ...UNKNOWN, unmetered: [] as string[] };
  const path = shownPath(step.node.path);
  if (!unmetered.includes(path)) noteRun(step.run, 'usage', { ...usage, unmetered: [...unmetered, path] });
}

function grown(total: Usage, before: Usage, now: Usage): Usage {
  const add = (key: keyof Usage) => {
    const value = now[key];
    // Rounded, so that four steps of $0.10 reach a budget of $0.40.
    return value === null ? total[key] : Number(((total[key] ?? 0) + value - (before[key] ?? 0)).toFixed(8));
  };
  return { inputTokens: add('inputTokens'), outputTokens: add('outputTokens'), usd: add('usd') };
}
