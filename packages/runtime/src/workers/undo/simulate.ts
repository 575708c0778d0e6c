import type { Json } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import { writesWithin } from '../../model/state/writes.ts';
import type { Simulator } from '../kind.ts';

/** A test has nothing to look at, so a rollback is one write, `undo`, which names the operations that it goes through. */
export async function simulateRollback(_: unknown, step: Step, { ask }: Simulator): Promise<Json> {
  const compound = step.node.parent?.parent;
  const writes = compound ? writesWithin(step.run.state, compound).reverse() : [];
  const usual = { undone: [], left: [] };
  if (writes.length === 0) return usual;
  const params = { writes: writes.map(({ intent }) => intent.action) };
  return (await ask(step, { operation: 'undo', effect: 'write', params }, usual)) ?? usual;
}
