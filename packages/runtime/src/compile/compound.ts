import { isTemplated, type Step } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { didYouMean } from '@writ/kernel';
import { findOperation } from '../registry/operations.ts';
import { isWritable } from '../strategies/table.ts';
import { type Compilation, report, warn } from './context.ts';

/** A step's strategy, with its options checked. */
export function strategyOf(into: Compilation, step: Step): Compound['strategy'] {
  const { name, options: given } = step.strategy ?? { name: 'sequential', options: {} };
  const writable = [...into.compiler.strategies.values()].filter(isWritable);
  const strategy = writable.find((each) => each.name === name);
  if (!strategy) {
    const names = writable.map((each) => each.name);
    report(
      into,
      step.at.strategy,
      `unknown strategy "${name}"`,
      didYouMean(name, names) ?? `The strategies are ${names.join(', ')}.`,
    );
    return { name };
  }
  const { data: options, error } = strategy.options.safeParse(given);
  for (const { path, message } of error?.issues ?? []) {
    const isMissing = path.length === 1 && given[String(path[0])] === undefined;
    const what = isMissing
      ? ` needs "${String(path[0])}"`
      : `: ${path.length > 0 ? `"${path.join('.')}": ` : ''}${message.replace(/^Invalid \w+: /, '')}`;
    const hint = isTemplated(given[String(path[0])] ?? null)
      ? 'An option is fixed when the file is read, so it cannot be a template.'
      : undefined;
    report(into, step.at.strategy, `the strategy "${name}"${what}`, hint);
  }
  if (!options) return { name };
  return {
    name,
    options,
    steers: strategy.steers?.(options) || undefined,
    watches: strategy.watches?.(options) || undefined,
    sets: strategy.sets?.(options),
    adds: strategy.adds?.(options) || undefined,
  };
}

export function completionOf(
  into: Compilation,
  step: Partial<Pick<Step, 'completion' | 'counts' | 'failFast' | 'at'>>,
  { strategy, size }: { strategy: Compound['strategy']; size: number | undefined },
): Pick<Compound, 'completion' | 'countsSettled' | 'failFast'> {
  const completion = step.completion === 'first' ? 1 : step.completion === 'all' ? undefined : step.completion;
  const countsSettled = step.counts === 'settled' || undefined;
  if (completion !== undefined && size !== undefined && completion > size) {
    report(into, step.at?.completion, `completion asks for ${completion} of only ${size}`);
  }
  for (const key of strategy.steers ? (['completion', 'counts', 'failFast'] as const) : []) {
    if (step[key] !== undefined)
      report(into, step.at?.[key], `"${key}" has no meaning here: "${strategy.name}" decides when it ends`);
  }
  // Where failures are expected along the way, stopping at the first would defeat the purpose.
  const byDefault = into.compiler.strategies.get(strategy.name)?.failFast && completion === undefined && !countsSettled;
  return { completion, countsSettled, failFast: (step.failFast ?? byDefault) || undefined };
}

/** `until` repeats, so it takes only what is safe to repeat. */
export async function checkPolling(into: Compilation, step: Step, item: PlanItem): Promise<void> {
  const work = item.kind === 'primitive' ? item.work : undefined;
  if (work?.type !== 'operation') {
    if (item.label)
      report(
        into,
        step.at.until,
        '"until" repeats a read, and this step is not an operation',
        'See the "loop" strategy.',
      );
    return;
  }
  const { operation } = await findOperation(into.compiler.providers, work.provider, [work.operation]);
  if (operation.effect === 'read' || work.idempotent) return;
  const hint = 'If it is safe to repeat, say "idempotent: true".';
  if (operation.raw)
    warn(into, step.at.until, '"until" repeats a read, and the run will refuse this step if it writes', hint);
  else report(into, step.at.until, `"until" repeats a read, and ${work.provider} ${work.operation} writes`);
}
