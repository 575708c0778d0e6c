import { namesInExpression, type Step } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { itemsWithin } from '../model/plan.ts';
import { compileCall } from './calls.ts';
import { checkPolling, completionOf, strategyOf } from './compound.ts';
import { type Compilation, type Leaf, type Rule, report } from './context.ts';
import { type CompiledLeaf, itemOf } from './leaf.ts';
import { linkSiblings, type Mention, mentionsOf } from './needs.ts';
import { withRollback } from './rollback.ts';

interface CompiledStep {
  readonly item: PlanItem;
  /** What it and its descendants read and need. */
  readonly mentions: readonly Mention[];
  /** The step's time limit is already within it. */
  readonly isTimed?: boolean;
}

const LABEL_LENGTH = 100;
const DEFAULT_CONCURRENCY = 8;
const DEFAULT_EVERY_MS = 5000;

/** One step as plan items. From the inside out: its work, `retry`, `until`, `for`. The outermost takes its id. */
export async function compileStep(outer: Compilation, step: Step, key: string): Promise<CompiledStep> {
  const into = step.if !== undefined || step.for !== undefined ? { ...outer, guarded: true } : outer;
  const body = await compileBody(into, step);
  const handlers = await compileHandlers(into, step);
  const { expect, timeoutMs, continueOnError, lane, executionTarget, repo } = step;

  let item: PlanItem =
    step.until === undefined ? { ...body.item, expect, timeoutMs: body.isTimed ? undefined : timeoutMs } : body.item;
  if (step.retry) item = wrap(item, { name: 'retry', options: { attempts: step.retry.attempts } }, step.retry.delayMs);
  if (step.until !== undefined) {
    await checkPolling(into, step, body.item);
    item = {
      ...wrap(item, { name: 'until', options: { until: step.until } }, step.everyMs ?? DEFAULT_EVERY_MS),
      expect,
      timeoutMs,
    };
  }
  item = { ...item, lane, executionTarget, repo, continueOnError };

  // Under `continueOnError` only an item can fail, and never the whole.
  const rollsBackItems =
    step.rollback && step.for !== undefined && continueOnError && (step.completion ?? 'all') === 'all';
  let condition = step.if;
  let ownHandlers = handlers.keys;
  if (step.for !== undefined) {
    // `if` and the handlers go with each item if they read it, and otherwise with the whole.
    const perItem = new Set(['item', 'index', step.as]);
    const inner = new Set([...itemsWithin(item)].map(({ id }) => id));
    if (condition !== undefined && namesInExpression(condition).some(([name]) => perItem.has(name))) {
      [item, condition] = [{ ...item, if: condition }, undefined];
    }
    if (
      handlers.mentions.some(({ path: [name, id] }) => perItem.has(name) || (name === 'steps' && id && inner.has(id)))
    ) {
      [item, ownHandlers] = [{ ...asCompound(item), ...ownHandlers } as Compound, {}];
    } else if (ownHandlers.onFailure && continueOnError && (step.completion ?? 'all') === 'all') {
      // Only an item can fail here, and never the whole.
      [item, ownHandlers] = [
        { ...asCompound(item), onFailure: ownHandlers.onFailure },
        { finally: ownHandlers.finally },
      ];
    }
    if (rollsBackItems) item = withRollback(asCompound(item), step.at.rollback);
    item = forEach(into, step, item);
  }

  item = { ...item, ...ownHandlers } as PlanItem;
  if (step.rollback && !rollsBackItems) item = withRollback(asCompound(item), step.at.rollback);

  const dispatch = step.dispatch ?? (step.startWhen === undefined ? 'orchestrated' : 'choreographed');
  const ordering = dispatch === 'orchestrated' ? {} : { dispatch, startWhen: step.startWhen };
  const joinAny = step.join === 'any' || undefined;
  return {
    item: { ...item, ...ordering, key, id: step.id, if: condition, joinAny } as PlanItem,
    mentions: [...mentionsOf(step), ...body.mentions, ...handlers.mentions],
  };
}

/** Steps side by side under one strategy. Their numbers start after `offset`. */
export async function compileSiblings(
  into: Compilation,
  steps: readonly Step[],
  strategy: Compound['strategy'],
  offset = 0,
) {
  const compiled: CompiledStep[] = [];
  for (const [index, step] of steps.entries()) {
    compiled.push(await compileStep(into, step, step.id ?? String(offset + index + 1)));
  }
  return { children: linkSiblings(into, compiled, strategy), mentions: compiled.flatMap(({ mentions }) => mentions) };
}

async function compileBody(into: Compilation, step: Step): Promise<CompiledStep> {
  const base = { key: '1', position: step.position };
  if (step.kind === 'steps') {
    const strategy = strategyOf(into, step);
    // A strategy that steers chooses among its children, so a call there is as bounded as one behind an `if`.
    const within = strategy.steers && strategy.name !== 'loop' ? { ...into, guarded: true } : into;
    const { children, mentions } = await compileSiblings(within, step.steps, strategy);
    const known = into.compiler.strategies.get(strategy.name);
    const options = known?.options.safeParse(strategy.options ?? {}).data;
    for (const problem of (options && known?.check?.(options, children)) ?? []) report(into, step.at.strategy, problem);
    const ending = completionOf(into, step.for === undefined ? step : {}, { strategy, size: children.length });
    const label = step.id ?? strategy.name;
    const output = { output: step.output, outputPosition: step.at.output ?? step.at.outputs };
    return { item: { kind: 'compound', ...base, label, children, strategy, ...output, ...ending }, mentions };
  }
  if (step.kind === 'uses') {
    const call = await compileCall(into, step, compileStep);
    return { item: { ...sequence([]), ...base, label: `uses ${step.uses}`, call, wraps: true }, mentions: [] };
  }
  const leaf = step.kind === 'broken' ? undefined : await (into.rules[step.kind] as Rule<Leaf['kind']>)(into, step);
  if (leaf) into.works.set(step, leaf.work);
  const { label, ...rest }: CompiledLeaf = leaf ?? { label: '', work: { type: 'set', values: {} } };
  const isTimed = rest.repeat?.timeoutMs !== undefined;
  return { item: itemOf({ ...rest, label: shorten(label) }, base), mentions: [], isTimed };
}

async function compileHandlers(into: Compilation, step: Step) {
  const keys: { onFailure?: Compound; finally?: Compound } = {};
  const mentions: Mention[] = [];
  for (const name of ['onFailure', 'finally'] as const) {
    const steps = step[name];
    if (!steps) continue;
    const compiled = await compileSiblings(into, steps, { name: 'sequential' });
    keys[name] = { ...sequence(compiled.children), key: `:${name}`, label: name, position: step.at[name] };
    mentions.push(...compiled.mentions);
  }
  return { keys, mentions };
}

function forEach(into: Compilation, step: Step, item: PlanItem): Compound {
  // With `steps`, the strategy is theirs. Without, it can only say whether the items go one by one.
  const order = step.kind === 'steps' ? undefined : step.strategy?.name;
  if (order !== undefined && order !== 'sequential' && order !== 'graph') {
    report(into, step.at.strategy, `the strategy "${order}" needs "steps"`, 'Items alone go "sequential" or "graph".');
  }
  const concurrency = order === 'sequential' ? 1 : (step.concurrency ?? DEFAULT_CONCURRENCY);
  const size = Array.isArray(step.for) ? step.for.length : undefined;
  const each = { items: step.for ?? [], as: step.as ?? 'item', name: step.key, after: step.after };
  return {
    kind: 'compound',
    key: item.key,
    label: shorten(`for each ${each.as}${step.kind === 'steps' ? '' : `: ${item.label}`}`),
    position: step.position,
    children: [{ ...item, label: step.kind === 'steps' ? each.as : item.label }],
    strategy: { name: 'for', options: { concurrency } },
    each,
    continueOnError: step.continueOnError,
    ...completionOf(into, step, { strategy: { name: order ?? 'for' }, size }),
  };
}

function wrap(item: PlanItem, strategy: Compound['strategy'], pauseMs: number | undefined): Compound {
  const pause: PlanItem[] = pauseMs
    ? [{ kind: 'primitive', key: '2', label: 'pause', work: { type: 'wait', duration: `${pauseMs}ms` } }]
    : [];
  const { label, position } = item;
  return {
    kind: 'compound',
    key: '1',
    label,
    position,
    children: [item, ...pause],
    strategy: { ...strategy, steers: true },
    wraps: true,
  };
}

function asCompound(item: PlanItem): Compound {
  if (item.kind === 'compound') return item;
  const { label, position, continueOnError, if: condition, lane, executionTarget, repo } = item;
  const inner = { ...item, continueOnError: undefined, if: undefined };
  return {
    ...sequence([inner]),
    label,
    position,
    continueOnError,
    if: condition,
    lane,
    executionTarget,
    repo,
    wraps: true,
  };
}

function sequence(children: readonly PlanItem[]): Compound {
  return { kind: 'compound', key: '1', label: '', children, strategy: { name: 'sequential' }, failFast: true };
}

export function shorten(label: string): string {
  const [line = ''] = label.trim().split('\n', 1);
  return line.length > LABEL_LENGTH || line !== label.trim() ? `${line.slice(0, LABEL_LENGTH).toWellFormed()}…` : line;
}
