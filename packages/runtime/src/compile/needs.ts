import type { Reference, Step } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { findCycle } from '../model/cycle.ts';
import { itemsWithin } from '../model/plan.ts';
import { type Compilation, report } from './context.ts';

/** A name that a step reads, or an id that it names under `needs` or `session`. */
export type Mention = Omit<Reference, 'expression'>;

type Sibling = { readonly item: PlanItem; readonly mentions: readonly Mention[] };

export function mentionsOf(step: Step): Mention[] {
  const { references, needs = [], at, position } = step;
  const listed = needs.map(({ id, position }) => ({ path: ['steps', id], key: 'needs', position }));
  const session = step.kind === 'agent' ? step.session : undefined;
  const continued = session ? [{ path: ['steps', session], key: 'session', position: at.session ?? position }] : [];
  return [...references, ...listed, ...continued];
}

/** Works out which siblings each step waits for, and reports an order that cannot be kept. */
export function linkSiblings(
  into: Compilation,
  siblings: readonly Sibling[],
  strategy: Compound['strategy'],
): PlanItem[] {
  const order = into.compiler.strategies.get(strategy.name)?.order;
  const holders = new Map<string, number>();
  for (const [index, { item }] of siblings.entries())
    for (const { id } of itemsWithin(item)) if (id) holders.set(id, index);

  const children = siblings.map(({ item, mentions }, index) => {
    const needs = new Set<string>();
    for (const {
      path: [name, id = ''],
      key,
      position,
    } of mentions) {
      const at = name === 'steps' ? holders.get(id) : undefined;
      const other = at === undefined ? undefined : siblings[at]?.item;
      if (at === undefined || !other) continue;
      const watches = strategy.watches || key === 'startWhen' || item.dispatch === 'choreographed';
      if (key === 'session') {
        // In a loop it may name itself or a later step, so it orders steps only where needs do.
        if (order === 'needs' && at !== index && !watches) needs.add(other.key);
      } else if (at === index) {
        if (id === item.id && !strategy.steers)
          report(
            into,
            position,
            `the step "${id}" waits for itself`,
            'In "expect" and "until", its own result is "output".',
          );
      } else if (order === 'position' && at > index && !watches && !other.dispatch) {
        const hint = strategy.steers
          ? `Read previous.${id} for the last round's result.`
          : 'Move it up, or use "strategy: graph".';
        report(into, position, `the step "${id}" has not run yet at this point`, hint);
      } else if (key === 'needs' || (order === 'needs' && !watches)) needs.add(other.key);
    }
    if (item.dispatch && strategy.steers && !strategy.watches) {
      report(into, item.position, `"startWhen" has no meaning here: "${strategy.name}" starts every step itself`);
    }
    return {
      ...item,
      needs: needs.size > 0 ? [...needs] : undefined,
      reads: strategy.watches ? readsOf(mentions) : undefined,
    };
  });
  const cycle = findCycle(children);
  if (cycle)
    report(into, cycle[0]?.position, `these steps wait for each other: ${cycle.map(({ key }) => key).join(' → ')}`);
  return children;
}

function readsOf(mentions: readonly Mention[]): string[] {
  const read = mentions.filter(
    ({ path: [name], key }) => key !== 'needs' && key !== 'session' && (name === 'vars' || name === 'steps'),
  );
  return [
    ...new Set(read.map(({ path: [name, member] }) => (member ? `${name}[${JSON.stringify(member)}]` : `${name}`))),
  ];
}
