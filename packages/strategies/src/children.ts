import type { PlanItem, StrategyView } from '@writ/engine-api';
import { didYouMean } from '@writ/kernel';

export function childrenOf(view: StrategyView<unknown>): PlanItem[] {
  return Array.from({ length: view.size }, (_, index) => view.child(index));
}

/** The problem with an option that must name a child, if it names none. */
export function checkNamed(option: string, id: string, children: readonly PlanItem[]): string[] {
  const ids = children.flatMap((child) => child.id ?? []);
  if (ids.includes(id)) return [];
  const hint = didYouMean(id, ids);
  return [`"${option}" names "${id}", and none of these steps has that id${hint ? `. ${hint}` : ''}`];
}

/** Where a strategy chooses the order, `needs` among its children could only be ignored. */
export function checkNoNeeds(strategy: string, children: readonly PlanItem[]): string[] {
  return children.flatMap(({ key, needs }) =>
    needs ? `the step "${key}" has "needs", which has no meaning here: "${strategy}" chooses the order` : [],
  );
}

/** An agent has `data` only with a schema, so without one it could decide nothing. */
export function checkCanRule(id: string, keys: string, children: readonly PlanItem[]): string[] {
  let child = children.find((each) => each.id === id);
  while (child?.kind === 'compound' && child.wraps) child = child.children[0];
  const work = child?.kind === 'primitive' ? child.work : undefined;
  return work?.type === 'agent' && !work.schema ? [`the step "${id}" needs a "schema" that asks for ${keys}`] : [];
}
