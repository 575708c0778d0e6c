import type { RunStatus, RunSummary, Store } from '@writ/engine-api';
import { sha256, showSealed, WritError } from '@writ/kernel';
import { runUsage } from '../budget/spending.ts';
import { readState } from '../journal/read.ts';
import type { Providers } from '../model/parts.ts';
import { loaded } from '../model/stand-in.ts';
import { stepName } from '../model/state/names.ts';
import { shownPath } from '../model/state/paths.ts';
import { type Node, type RunState, toleratedFailures } from '../model/state/state.ts';
import type { RunView, StepView } from '../model/views.ts';
import { branchesOf } from '../placement/branches.ts';
import { onConflict } from '../strategies/mending.ts';
import { kindOf } from '../workers/table.ts';
import { undoReport } from '../workers/undo/report.ts';
import { answersOf } from './answers.ts';
import { SHOWN_BYTES } from './events.ts';
import { outline, type Row } from './outline.ts';
import { waitsOf } from './waits.ts';

const STEPS_PER_PAGE = 1000;
const MOST_ANSWERS = 1000;

/** Only for Writ's own packages. */
export const isoTime = (ms: number): string => new Date(ms).toISOString();

/** A run's state for showing: secrets are masked, and large outputs other than the run's own stay in the store. */
export async function readShown(store: Store, run: string): Promise<RunState> {
  const { state } = await readState(store, run, {
    wanted: (event, field, { bytes }) =>
      field === 'output'
        ? event.type === 'step.settled' && (event.step === '' || bytes <= SHOWN_BYTES)
        : field !== 'undo',
    open: showSealed,
  });
  return state;
}

/** `listed` must have been read before `state`. It tells whether the owner is alive. */
export function runView(state: RunState, listed: RunSummary, providers: Providers, cursor?: string): RunView {
  const from = cursor === undefined ? 0 : Number(cursor);
  if (!Number.isSafeInteger(from) || from < 0) throw new WritError('invalid', `"${cursor}" is not a cursor`);
  const { start, root } = state;
  const rows = outline(state.plan, root, state.endedAt === undefined ? 'pending' : 'skipped');
  const page = rows
    .flatMap((row): (Row | StepView)[] => [row, ...rowsBelow(row), ...menderOf(row)])
    .drop(from)
    .take(STEPS_PER_PAGE + 1)
    .toArray();
  const status = statusOf(state, listed);
  const usage = runUsage(state);
  const branches = branchesOf(state);
  return {
    id: start.run,
    capability: start.capability,
    status,
    actor: start.actor,
    by: start.by,
    repo: start.repo,
    workload: start.workload,
    reported: start.reported,
    follows: start.follows,
    ...(state.overrides.length > 0 && { overrides: state.overrides }),
    ...(start.continues && { continues: start.continues.run }),
    startedAt: isoTime(start.at),
    endedAt: state.endedAt === undefined ? null : isoTime(state.endedAt),
    ...(state.prunedAt !== undefined && { prunedAt: isoTime(state.prunedAt) }),
    inputs: start.inputs,
    strategy: state.plan.root.strategy.name,
    outputs: status === 'succeeded' ? loaded(root?.output ?? null) : null,
    error: state.error ?? (status === 'cancelled' ? root?.error : undefined) ?? null,
    failedSteps: toleratedFailures(root) || undefined,
    execution: start.execution ?? null,
    ...decisionsOf(root),
    waiting: waitsOf(state),
    ...(state.history.length > 0 && { answers: answersOf(state).slice(-MOST_ANSWERS) }),
    ...(state.status === 'waiting' && state.ahead && { ahead: state.ahead }),
    unknownOutcomes:
      status === 'running'
        ? []
        : [...state.unsettled.values()].map(({ step, operation }) => ({ step: shownPath(step), operation })),
    ...(branches.length > 0 && { branches }),
    ...(usage && { usage }),
    ...undoReport(state),
    steps: page.slice(0, STEPS_PER_PAGE).map((row) => ('item' in row ? stepView(row, providers) : row)),
    ...(page.length > STEPS_PER_PAGE && { cursor: String(from + STEPS_PER_PAGE) }),
  };
}

/** The keys that a run, a plan and a description all give a step. Only for Writ's own packages. */
export function headingOf({ path, depth, item, node, core, needs, name, coreNode }: Row, providers: Providers) {
  const work = core.kind === 'primitive' && core.work.type === 'operation' ? core.work : undefined;
  const row = work && providers.get(work.provider)?.operations.find(({ name }) => name === work.operation);
  const named = node && stepName(node);
  return {
    path,
    id: item.id ?? null,
    label:
      name !== undefined && item.label === node?.parent?.item.each?.as
        ? `${item.label} = ${name}`
        : (node?.label ?? item.label),
    ...(name !== undefined && { name }),
    ...(named && { stepName: named }),
    depth,
    strategy: core.kind === 'compound' ? core.strategy.name : null,
    ...(needs && { needs }),
    operation: work ? `${work.provider} ${work.operation}` : null,
    transport: coreNode?.action?.transport ?? row?.transport ?? null,
    ...decisionsOf(coreNode),
  };
}

export function decisionsOf(node: Node | undefined): Pick<StepView, 'decisions'> {
  const decisions = node?.children?.decisions ?? [];
  return decisions.length > 0 ? { decisions } : {};
}

export function stepView(row: Row, providers: Providers): StepView {
  const { node, coreNode, status } = row;
  const record = coreNode?.action;
  const params = record && JSON.stringify(record.params).length <= SHOWN_BYTES ? record.params : {};
  const tries = (node !== coreNode && node?.children?.latest[0]?.turn) || 1;
  return {
    ...headingOf(row, providers),
    status,
    ...outputOf(node),
    error: node?.error ?? null,
    ...(node && { startedAt: isoTime(node.startedAt) }),
    ...(node?.endedAt !== undefined && { endedAt: isoTime(node.endedAt) }),
    ...(record && {
      action: {
        name: record.action,
        effect: record.effect,
        verdict: record.verdict,
        resource: record.resource,
        params,
      },
    }),
    ...(record?.surface && { surface: record.surface }),
    ...(coreNode && kindAt(coreNode)?.view?.(coreNode)),
    ...(tries > 1 && { tries }),
  };
}

function outputOf(node: Row['node']): Pick<StepView, 'output' | 'outputRef'> {
  const large = node?.largeOutput;
  if (large && (large.bytes > SHOWN_BYTES || node.output === null))
    return { output: null, outputRef: { hash: large.hash, bytes: large.bytes } };
  // An owner's state holds the large outputs too.
  const text = JSON.stringify(node?.output ?? null);
  const bytes = Buffer.byteLength(text);
  return bytes > SHOWN_BYTES
    ? { output: null, outputRef: { hash: sha256(text), bytes } }
    : { output: JSON.parse(text) };
}

function statusOf({ status, working }: RunState, listed: RunSummary): RunStatus {
  // In a cluster, the run that one worker has left is on its way to another.
  if (status === 'interrupted' && listed.status === 'running') return 'running';
  if (status !== 'running') return status;
  if (listed.status === 'interrupted') return 'interrupted';
  // Its owner is alive, and waits for a timer or a lock.
  const sitsOut = working.values().some(({ wait }) => wait?.reason === 'timer' || wait?.reason === 'lock');
  return sitsOut && working.values().every((node) => node.status === 'waiting') ? 'waiting' : 'running';
}

export const kindAt = ({ item }: Node) => (item.kind === 'primitive' ? kindOf(item.work) : undefined);

/** Below a land, the latest turn of the agent that `onConflict` has started. */
function menderOf({ coreNode, path, depth }: Row): Row[] {
  const { item: around, children } = coreNode?.parent ?? {};
  const node = around?.strategy.name === onConflict.name ? children?.latest[1] : undefined;
  if (!node) return [];
  const { item, status } = node;
  const below = { path: `${path}/1`, name: undefined, depth: depth + 1 };
  return [{ ...below, item, node, core: item, coreNode: node, status, needs: undefined }];
}

const rowsBelow = (row: Row) => (row.coreNode && kindAt(row.coreNode)?.rowsBelow?.(row.coreNode, row)) ?? [];
