import type { PlanItem, StrategyView } from '@writ/engine-api';

/** A need that was skipped is met. One that failed is not, unless it may fail. */
export function needsMet(view: StrategyView<unknown>, { needs = [], joinAny }: PlanItem): boolean {
  const isMet = (key: string) => view.latest(view.indexOf(key))?.met === true;
  return joinAny && needs.length > 0 ? needs.some(isMet) : needs.every(isMet);
}
