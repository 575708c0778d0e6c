import type { Compound, PlanItem } from '@writ/engine-api';
import type { Position } from '@writ/kernel';

/** Makes undoing a compound's writes the first step of its `onFailure`. The others run whatever it leaves. */
export function withRollback(item: Compound, position: Position | undefined): Compound {
  const undo: PlanItem = {
    kind: 'primitive',
    // No id can be spelled like this.
    key: ':rollback',
    label: 'roll back',
    position,
    continueOnError: true,
    work: { type: 'undo' },
  };
  const handler: Compound = item.onFailure ?? {
    kind: 'compound',
    key: ':onFailure',
    label: 'onFailure',
    position,
    children: [],
    strategy: { name: 'sequential' },
    failFast: true,
  };
  return { ...item, onFailure: { ...handler, children: [undo, ...handler.children] } };
}
