import type { ErrorData } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import type { PlannedStep, PlanView } from '../model/plan-view.ts';
import { isKnownLater } from '../model/state/later.ts';
import type { Node } from '../model/state/state.ts';
import type { SessionOptions } from '../session/session.ts';
import type { NewRun } from '../session/start.ts';
import { outline, type Row } from '../view/outline.ts';
import { decisionsOf, headingOf } from '../view/run.ts';
import { unmeteredSteps } from '../workers/agents/forecast.ts';
import type { PlanFinding } from '../workers/kind.ts';
import { kindOf } from '../workers/table.ts';
import { planDigest } from './digest.ts';
import { type Rehearsal, rehearse } from './rehearse.ts';

/**
 * What a run would do. It writes nothing, and starts no program whose effect is not `read`, but for what a trial does
 * in its own worktrees.
 * Only for Writ's own packages.
 */
export async function planRun(parts: Parts, request: NewRun, options: SessionOptions): Promise<PlanView> {
  const rehearsal = await rehearse(parts, request, options);
  const { state, credentials } = rehearsal.run;
  const rows = [...outline(state.plan, state.root)];
  const steps: PlannedStep[] = [];
  let skippedAt = Number.POSITIVE_INFINITY;
  const parents: (Node | undefined)[] = [state.root];
  for (const row of rows) {
    parents[row.depth + 1] = row.coreNode;
    const isSkipped = row.node ? row.node.status === 'skipped' : isPassedOver(row, parents[row.depth]);
    if (row.depth <= skippedAt) skippedAt = isSkipped ? row.depth : Number.POSITIVE_INFINITY;
    const finding = row.depth >= skippedAt ? { state: 'skipped' as const } : await findingOf(rehearsal, row);
    steps.push({ ...headingOf(row, parts.providers), ...finding });
  }
  const { capability, inputs } = state.start;
  const view = {
    capability,
    inputs,
    ...decisionsOf(state.root),
    steps,
    // A trial knows more than the plan that `run --digest` makes, so the two would never agree.
    ...(rehearsal.diffs ? { digest: '', diffs: rehearsal.diffs } : { digest: planDigest(rehearsal.run, steps) }),
    warnings: [...races(rows, steps), ...furtherRounds(rows), ...unmeteredSteps(rehearsal.run, rows)],
    execution: state.start.execution ?? null,
    error: rehearsal.error ?? null,
  };
  return credentials.secrets.mask(view);
}

/** Whether a strategy that steers came to its end without this child. */
function isPassedOver({ item }: Row, parent: Node | undefined): boolean {
  if (parent?.item.kind !== 'compound' || !parent.item.strategy.steers || item.key.startsWith(':')) return false;
  return parent.closing?.status === 'succeeded' && !isKnownLater(parent.closing);
}

async function findingOf({ run, findings }: Rehearsal, { node, core, coreNode }: Row): Promise<PlanFinding> {
  const found = coreNode && findings.get(coreNode);
  if (node?.status === 'failed') return { ...found, state: 'failed', error: node.error };
  if (found) return found;
  if (node?.status === 'succeeded' && (!isKnownLater(node) || coreNode?.children?.turns.length)) {
    return { state: core.kind === 'compound' ? 'planned' : 'computed' };
  }
  const unreached = core.kind === 'primitive' && kindOf(core.work).planUnreached?.(core.work, run);
  return unreached || { state: 'later' };
}

/** The losers of a race are stopped, and what they wrote by then stands. */
function races(rows: readonly Row[], steps: readonly PlannedStep[]): ErrorData[] {
  return rows.flatMap(({ core, depth, path }, index) => {
    if (core.kind !== 'compound' || core.completion === undefined || core.strategy.name === 'sequential') return [];
    const end = steps.findIndex((step, at) => at > index && step.depth <= depth);
    const writes = steps.slice(index + 1, end < 0 ? undefined : end).some(({ effect = 'read' }) => effect !== 'read');
    const message = `the steps of "${path}" race, and the writes of those that lose are not undone`;
    return writes ? [{ code: 'warning', message, position: core.position }] : [];
  });
}

/** A plan ends a loop at the first round that rests on a write. */
function furtherRounds(rows: readonly Row[]): ErrorData[] {
  return rows.flatMap(({ core, coreNode, path }) => {
    const rounds = coreNode && isKnownLater(coreNode) && coreNode.children?.round;
    const message = `"${path}" is shown up to round ${rounds}, and the run may take more`;
    return rounds ? [{ code: 'warning', message, position: core.position }] : [];
  });
}
